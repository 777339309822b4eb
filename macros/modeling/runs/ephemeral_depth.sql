{# The most ephemeral models that stand in a row between two of the project's nodes. #}
{% macro ca_ephemeral_depth() %}
    {% set chains = namespace(ends={}) %}
    {% for node in (graph.nodes.values() if execute else ()) if node.config.materialized == 'ephemeral' %}
        {% do chains.ends.update({node.unique_id: node.depends_on.nodes}) %}
    {% endfor %}
    {% for depth in range(chains.ends | length + 1) %}
        {% if not chains.ends %}
            {% do return(depth) %}
        {% endif %}
        {% set longer = {} %}
        {% for node_id, parents in chains.ends.items() if parents | select('in', chains.ends) | list %}
            {% do longer.update({node_id: parents}) %}
        {% endfor %}
        {% set chains.ends = longer %}
    {% endfor %}
{% endmacro %}
