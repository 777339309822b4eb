{# {a node of today's project: the removed nodes whose last build had its code}. #}
{% macro ca_renamed_nodes() %}
    {% set nodes, latest, renamed = cost_attribution.ca_project_nodes(), {}, {} %}
    {% set query %}
        select node_id, {{ cost_attribution.ca_stamped_value('max(' ~ cost_attribution.ca_stamped('started_ms', ['code_hash']) ~ ')', 1) }} as code_hash
        from {{ cost_attribution.ca_model_relation('int_cost_attribution__recent_node_runs') }}
        where is_build and node_kind = 'relation' and code_hash is not null
        group by node_id
    {% endset %}
    {% set built = run_query(query).rows %}
    {% set known = run_query('select node_id from ' ~ cost_attribution.ca_mart('nodes')).rows | map('first') | list %}
    {% for row in built if row[0] not in nodes and row[0] in known %}
        {% do latest.update({row[1]: latest.get(row[1], []) + [row[0]]}) %}
    {% endfor %}
    {% for node_id, node in (nodes.items() if latest else []) if node.resource_type in ('model', 'seed', 'snapshot') %}
        {% set former = latest.get(cost_attribution.ca_node_identity(node).get('code_hash')) %}
        {% do renamed.update({node_id: former}) if former %}
    {% endfor %}
    {% do return(renamed) %}
{% endmacro %}
