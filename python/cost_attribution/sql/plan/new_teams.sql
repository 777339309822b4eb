{# The team in the tags of each node that history does not know. #}
{% set known, run, teams = ca_each_key_as(all_rows.last_builds | map(attribute='node_id'), true), ca_tagging_run(), [] %}
{% for node in graph.nodes.values() if node.resource_type in ('model', 'seed', 'snapshot') and node.unique_id not in known and node.package_name != 'cost_attribution' %}
    {% set team = ca_resolve_tags(node, run).tags.get('team') or ca_setting('default_team') %}
    {% do teams.append([node.unique_id, team]) if team %}
{% endfor %}
{% if teams %}
    {{ ca_literal_rows({'node_id': 'text', 'team': 'text'}, teams) }}
{% endif %}
