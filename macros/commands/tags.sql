{#
    For `cost-attribution tags`: each node's tags, the level that set each, and how each arrives.
    Given `node_ids`, each has an entry with its whole payload. Otherwise alike nodes share one.
#}
{% macro ca_describe_tags(warehouse=none, node_ids=none, every_package=false, local_packages=[]) %}
    {% if cost_attribution.ca_unknown_warehouse(warehouse) %}
        {% do return({'error': cost_attribution.ca_unknown_warehouse(warehouse)}) %}
    {% endif %}
    {% set check = cost_attribution.ca_check_context(warehouse, cost_attribution.ca_setting('policy'), local_packages) %}
    {# This command's own line says nothing of a real run. #}
    {% do check.run.facts.update(command='run') %}

    {% set nodes = cost_attribution.ca_nodes_with_statements() %}
    {% if node_ids %}
        {% set nodes = nodes | selectattr('unique_id', 'in', node_ids) %}
    {% elif not every_package %}
        {% set nodes = nodes | selectattr('package_name', 'in', check.packages) %}
    {% endif %}

    {% set described = [] %}
    {% for group in cost_attribution.ca_group_alike_nodes(nodes, check) %}
        {% for members in (group.nodes | batch(1) if node_ids else [group.nodes]) %}
            {% do described.append(cost_attribution.ca_describe_nodes(members, check, with_payload=node_ids)) %}
        {% endfor %}
    {% endfor %}
    {% do return({'warehouse': check.run.warehouse, 'warehouse_title': check.title, 'groups': described}) %}
{% endmacro %}


{% macro ca_describe_nodes(nodes, check, with_payload) %}
    {% set node, run = cost_attribution.ca_longest_node(nodes), check.run %}
    {% set resolved = cost_attribution.ca_resolve_tags(node, run) %}
    {% set received = cost_attribution.ca_received_tags(node, run, resolved) %}
    {% set effective = cost_attribution.ca_effective_tags(resolved, check) %}

    {% set tags, hidden = [], cost_attribution.ca_hidden_text() %}
    {% for key in (run.hierarchy | select('in', effective.tags) | list + effective.tags | sort) | unique(case_sensitive=true) %}
        {% set text, level = effective.tags[key], effective.levels[key] %}
        {% set sent_as = cost_attribution.ca_received_tag(key, node, run, resolved, received)
            if resolved.levels.get(key) == level else {'key': key, 'text': text} %}
        {% set is_secret = cost_attribution.ca_looks_like_secret(key, text) %}
        {% for sent in received.values() if is_secret and sent_as.key in sent %}
            {% do sent.update({sent_as.key: hidden}) %}
        {% endfor %}
        {% do tags.append({
            'key': key, 'value': hidden if is_secret else text, 'level': level,
            'received_key': sent_as.key, 'received_value': hidden if is_secret else sent_as.text,
        }) %}
    {% endfor %}

    {% set parents = {} %}
    {% for member in nodes %}
        {% do parents.update({member.unique_id: cost_attribution.ca_test_parent(member) if node.resource_type in ('test', 'unit_test') else none}) %}
    {% endfor %}
    {% do return({'parents': parents, 'tags': tags, 'received': received if with_payload else none}) %}
{% endmacro %}
