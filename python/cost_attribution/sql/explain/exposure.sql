{% if first_row.matches.node_id.startswith('exposure.') %}
    select monthly_cost, exclusive_monthly_cost, asset_id, monthly_query_cost
    from {{ ca_mart('exposure_costs') }}
    where exposure_id = {{ ca_text_literal(first_row.matches.node_id) }}
{% endif %}
