{#
    {id: node} for every node of this project and its packages. Another project's public models are
    not ours, and neither is the query of --inline, which dbt 2 makes a model.
#}
{% macro ca_project_nodes() %}
    {% set nodes = {} %}
    {% for name in ['nodes', 'sources', 'unit_tests', 'functions', 'exposures', 'metrics', 'semantic_models', 'saved_queries'] %}
        {% for node_id, node in graph.get(name, {}).items()
            if node['original_file_path'] and node['resource_type'] != 'sql_operation'
            and not (node['name'] == 'inline' and '/inline_' in node['original_file_path']) %}
            {% do nodes.update({node_id: node}) %}
        {% endfor %}
    {% endfor %}
    {% do return(nodes) %}
{% endmacro %}


{% macro ca_graph_documents() %}
    {% set nodes, other_teams = cost_attribution.ca_project_nodes(), {} %}
    {% set metas_by_cost_center = cost_attribution.ca_metas_by_cost_center(nodes) %}

    {# Only what a node sets itself: this run's target and environment say nothing of other runs. #}
    {% set run = cost_attribution.ca_merged(cost_attribution.ca_tagging_run(), {'layers': []}) %}
    {% set length, own_tags, dbt_tags = cost_attribution.ca_tag_limits().value_length, {}, {} %}
    {% for node_id, node in nodes.items() %}
        {% set tags, resolved = {}, cost_attribution.ca_resolve_tags(node, run) %}
        {% for key, text in (cost_attribution.ca_without_secrets(resolved.tags, resolved) if resolved.secrets else resolved.tags) | dictsort(true) %}
            {% do tags.update({key: text if text | length <= length else cost_attribution.ca_shorten(text, length)}) %}
        {% endfor %}
        {% do other_teams.update({node_id: cost_attribution.ca_other_teams_cost_center(node, resolved, metas_by_cost_center)}) %}
        {% do tags.pop('cost_center') if other_teams[node_id] and other_teams[node_id] == tags.get('cost_center') %}
        {% do own_tags.update({node_id: tags}) %}
        {% set configured = node.config.get('tags') or [] %}
        {% do dbt_tags.update({node_id: (node.get('tags') or []) + ([configured] if configured is string else configured)}) %}
    {% endfor %}

    {% set documents = [] %}
    {% set link_to = adapter.dispatch('ca_catalog_link', 'cost_attribution') %}
    {% set link_settings = adapter.dispatch('ca_catalog_link_settings', 'cost_attribution')() %}
    {% for node_id, node in nodes.items() %}
        {% set is_test = node.resource_type in ('test', 'unit_test') %}
        {% set reads = (node.get('depends_on', {}).get('nodes') or []) | select('in', nodes) | unique(case_sensitive=true) | list %}
        {% set parent_id = cost_attribution.ca_test_parent(node) if is_test else none %}
        {% set inherited = cost_attribution.ca_shared_tags([parent_id] if parent_id in nodes else reads, own_tags) if is_test else {} %}
        {# dbt selects a test along with any node that it reads. #}
        {% set selected_by = [] %}
        {% for other in [node_id] + (reads if is_test else []) %}
            {% do selected_by.extend(dbt_tags[other]) %}
        {% endfor %}

        {% set link = link_to(cost_attribution.ca_relation_parts(node), link_settings) if node.get('relation_name') else {'problem': 'The node has no relation.'} %}
        {% set document = {} %}
        {% for field, value in cost_attribution.ca_merged(cost_attribution.ca_exposure_fields(node) if node.resource_type == 'exposure' else {}, {
            'node_id': node_id,
            'node_name': node.name,
            'resource_type': node.resource_type,
            'package_name': node.package_name,
            'root_project': project_name,
            'path': cost_attribution.ca_path_in_package(node),
            'materialization': node.config.get('materialized') or node.resource_type,
            'incremental_strategy': (cost_attribution.ca_node_config(node, 'incremental_strategy') or 'default') if node.config.get('materialized') == 'incremental',
            'parent_id': parent_id,
            'group_name': cost_attribution.ca_node_config(node, 'group') or node.get('group'),
            'depends_on': reads | join(','),
            'dbt_tags': selected_by | unique(case_sensitive=true) | sort(case_sensitive=true) | join(','),
            'relation_name': node.get('relation_name'),
            'relation_key': cost_attribution.ca_relation_key(node) if node.get('relation_name') or node.resource_type == 'function' else none,
            'relation_url': link.get('url'),
            'relation_url_problem': link.get('problem'),
            'own_tags': tojson(own_tags[node_id]) if own_tags[node_id] else none,
            'inherited_tags': tojson(inherited) if inherited else none,
            'other_teams_cost_center': other_teams[node_id],
            'dismissed_savings': cost_attribution.ca_dismissed_kinds(node) | join(','),
        }).items() if value %}
            {% do document.update({field: value}) %}
        {% endfor %}
        {% do documents.append(document) %}
    {% endfor %}
    {% do return(documents) %}
{% endmacro %}


{% macro ca_relation_parts(node) %}
    {% do return([node.database, node.schema, node.get('identifier') or node.alias]) %}
{% endmacro %}


{# A node's relation as history names it. #}
{% macro ca_relation_key(node) %}
    {% do return(cost_attribution.ca_relation_parts(node) | select | join('.') | lower) %}
{% endmacro %}


{# The tags on which all of these nodes agree. #}
{% macro ca_shared_tags(node_ids, own_tags) %}
    {% set shared = cost_attribution.ca_merged(own_tags[node_ids[0]], {}) if node_ids else {} %}
    {% for node_id in node_ids[1:] %}
        {% for key in shared | list if own_tags[node_id].get(key) != shared[key] %}
            {% do shared.pop(key) %}
        {% endfor %}
    {% endfor %}
    {% do return(shared) %}
{% endmacro %}
