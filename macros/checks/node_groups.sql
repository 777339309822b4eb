{# Every node of this project and its packages that sends statements. #}
{% macro ca_nodes_with_statements() %}
    {% set kinds = ['model', 'seed', 'snapshot', 'test', 'unit_test', 'source', 'function'] %}
    {% do return(cost_attribution.ca_project_nodes().values() | selectattr('resource_type', 'in', kinds) | list) %}
{% endmacro %}


{#
    The nodes in groups that are alike in all that the checks read, as [{'nodes', 'meta', 'configs'}].
    Thousands of nodes make a few dozen groups, and the checks run once for each.
#}
{% macro ca_group_alike_nodes(nodes, check) %}
    {% set groups, roles, watched = {}, check.meta_roles, check.watched_configs %}
    {% for node in nodes %}
        {% set config, meta, configs = node['config'], {}, {} %}
        {% for key, value in cost_attribution.ca_node_meta(node).items() if (roles[key] if key in roles else cost_attribution.ca_meta_role(key, check)) %}
            {% do meta.update({key: value}) %}
        {% endfor %}
        {% for key in config if (watched[key] if key in watched else cost_attribution.ca_is_watched_config(key, check)) and config[key] %}
            {% do configs.update({key: config[key]}) %}
        {% endfor %}

        {% set signature = [node['resource_type'], cost_attribution.ca_tag_inputs(node, check.run), meta, configs, config['materialized'] == 'metric_view'] | string %}
        {% if signature not in groups %}
            {% do groups.update({signature: {'nodes': [], 'meta': meta, 'configs': configs}}) %}
        {% endif %}
        {% do groups[signature]['nodes'].append(node) %}
    {% endfor %}
    {% do return(groups.values() | list) %}
{% endmacro %}


{# The node that leaves the least room for tags. #}
{% macro ca_longest_node(nodes) %}
    {% set longest = namespace(node=nodes[0]) %}
    {% for node in nodes %}
        {% set longest.node = node if node['unique_id'] | length > longest.node['unique_id'] | length else longest.node %}
    {% endfor %}
    {% do return(longest.node) %}
{% endmacro %}
