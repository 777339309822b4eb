{# What an allocation copies from its charge. #}
{% macro ca_allocated_charge_columns() %}
    {% do return({
        'usage_date': 'date', 'charge_key': 'text', 'usage_hour': 'timestamp', 'resource_id': 'text', 'resource_name': 'text',
        'service': 'text', 'sku': 'text', 'unit': 'text', 'list_price': 'price', 'list_currency': 'text', 'is_price_carried': 'boolean',
    }) %}
{% endmacro %}


{#
    The columns of every allocation model. A row is a query's part of a charge, or a `remainder`
    that no query explains. A null quantity stands for a query's hour for which there is no bill.
#}
{% macro ca_allocation_columns() %}
    {% do return(cost_attribution.ca_merged(cost_attribution.ca_allocated_charge_columns(), {
        'remainder': 'text', 'query_date': 'date', 'query_scope': 'text', 'query_id': 'text', 'workload_key': 'text',
        'invocation_id': 'text', 'pattern_id': 'text', 'allocated_by': 'text', 'includes_idle': 'boolean', 'quantity_nanos': 'bigint',
    })) %}
{% endmacro %}


{# Whether a charge is shared among the queries of its resource and hour. #}
{% macro ca_is_shared_service(service='service') -%}
    {{ service }} in ('{{ cost_attribution.ca_warehouse_facts().shared_services | join("', '") }}')
{%- endmacro %}


{# Whether the bill or the history of an hour can still change. #}
{% macro ca_is_provisional_hour(hour) -%}
    {{ hour }} > {{ cost_attribution.ca_timestamp_literal(cost_attribution.ca_settled_until_ms() - cost_attribution.ca_hours_ms(1)) }}
{%- endmacro %}


{# The same for the hour in which a query ended. #}
{% macro ca_is_provisional_end(ended_ms) -%}
    {{ ended_ms }} > {{ cost_attribution.ca_settled_until_ms() // cost_attribution.ca_hours_ms(1) * cost_attribution.ca_hours_ms(1) }}
{%- endmacro %}


{# The same for a direct charge, which can be billed by the day and itemized later still. #}
{% macro ca_is_provisional_direct(date) -%}
    {{ date }} >= {{ cost_attribution.ca_date_literal(cost_attribution.ca_ms_to_date(cost_attribution.ca_clock_ms() - cost_attribution.ca_whole_bill_delay_ms())) }}
{%- endmacro %}


{# The same for a day's queries, given its row of `archive_days`. #}
{% macro ca_is_unsettled(days) -%}
    coalesce({{ days }}.settles_at > {{ cost_attribution.ca_timestamp_literal(cost_attribution.ca_clock_ms()) }}, false)
{%- endmacro %}
