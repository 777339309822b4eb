{% macro ca_allowed_value_findings(group, check) %}
    {% set findings = [] %}
    {% for key, values in check.policy.allowed.items() if key in group.effective.tags and group.effective.tags[key] not in values %}
        {% set text, level = group.effective.tags[key], group.effective.levels[key] %}
        {% set tag = group.tags[key] if key in group.tags and group.tags[key].origin.level == level
            else cost_attribution.ca_described_tag(key, text, {'level': level}) %}
        {% set source = {'group': ', from the dbt group,', 'default': ', which is the default,'}.get(level, '') %}
        {% do findings.append(cost_attribution.ca_not_allowed_finding(key, text, tag.shown, source, values, tag.origin)) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}


{# Rules, weights and budgets name owners too, and a typo there bills a team that does not exist. #}
{% macro ca_allowed_setting_findings(check) %}
    {% set named = [] %}
    {% for rule in cost_attribution.ca_setting('rules') %}
        {% for key, text in rule.set.items() %}
            {% do named.append(('rules', key, text)) %}
        {% endfor %}
    {% endfor %}
    {% for policy in cost_attribution.ca_setting('idle_policy') %}
        {% for team in policy.get('weights', {}) %}
            {% do named.append(('idle_policy', 'team', team)) %}
        {% endfor %}
    {% endfor %}
    {% for team, cost_center in cost_attribution.ca_setting('cost_centers').items() %}
        {% do named.extend([('cost_centers', 'team', team), ('cost_centers', 'cost_center', cost_center)]) %}
    {% endfor %}
    {% for team in cost_attribution.ca_setting('budgets') %}
        {% do named.append(('budgets', 'team', team)) %}
    {% endfor %}

    {% set findings = [] %}
    {% for name, key, text in named | unique(case_sensitive=true) if text not in check.policy.allowed.get(key, [text]) %}
        {% do findings.append(cost_attribution.ca_not_allowed_finding(
            key, text, cost_attribution.ca_quoted_text(text), ', in cost_attribution_' ~ name ~ ',', check.policy.allowed[key], {'level': 'project'}
        )) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}


{% macro ca_not_allowed_finding(key, text, shown, source, values, origin) %}
    {% set closest = cost_attribution.ca_closest_text(text, values) %}
    {% do return(cost_attribution.ca_finding(
        'value-not-allowed', key ~ '=' ~ shown,
        'The ' ~ key ~ ' ' ~ shown ~ source ~ ' is not allowed.' ~ (' Did you mean ' ~ cost_attribution.ca_quoted_text(closest) ~ '?' if closest),
        'Use one of ' ~ cost_attribution.ca_first_few(values, 8)
            ~ ', or add it to cost_attribution_policy.allowed.' ~ key ~ '.',
        origin
    )) %}
{% endmacro %}


{#
    Nodes without a required tag, as [(finding, nodes)].

    A test takes the tags of its parent, or those that all the nodes it reads agree on, so it is
    reported only when they disagree. A source needs tags only if a statement is sent for it.
#}
{% macro ca_missing_tags(groups, check) %}
    {% set found = [] %}
    {% set tags_of, unattached = {}, [] %}
    {% for group in (groups if check.policy.required else ()) %}
        {% if group.kind in ('test', 'unit_test') %}
            {% for test in group.nodes | rejectattr('attached_node') %}
                {% set parent = cost_attribution.ca_test_parent(test) %}
                {% do unattached.append((test, group.effective.tags, [parent] if parent else test.depends_on.nodes)) %}
            {% endfor %}
        {% else %}
            {% do tags_of.update(cost_attribution.ca_each_key_as(group.nodes | map(attribute='unique_id'), group.effective.tags)) %}
        {% endif %}
    {% endfor %}

    {% for key in check.policy.required %}
        {% set tested, ownerless = {}, [] %}
        {% for test, own_tags, parents in unattached if key not in own_tags %}
            {% set values = [] %}
            {% for parent in parents if parent in tags_of and key in tags_of[parent] %}
                {% do values.append(tags_of[parent][key]) %}
            {% endfor %}
            {% if not parents or values | unique(case_sensitive=true) | list | length > 1 %}
                {% do ownerless.append(test) %}
            {% else %}
                {% do tested.update(cost_attribution.ca_each_key_as(parents, true)) %}
            {% endif %}
        {% endfor %}
        {% set name = cost_attribution.ca_meta_key(key) %}
        {% do found.append((cost_attribution.ca_finding(
            'missing-tag', key, 'The required tag ' ~ key ~ ' is missing from tests that read no node, or nodes that differ in it.',
            'Set meta: {' ~ name ~ ': ...} in the config of each test, or +meta under data_tests: in dbt_project.yml.'
        ), ownerless)) %}

        {% for group in groups if group.kind not in ('test', 'unit_test') and key not in group.effective.tags %}
            {% set nodes = [] %}
            {% for node in group.nodes if group.kind != 'source' or node.unique_id in tested or cost_attribution.ca_has_freshness(node) %}
                {% do nodes.append(node) %}
            {% endfor %}
            {% do found.append((cost_attribution.ca_missing_tag_finding(key, group), nodes)) %}
        {% endfor %}
    {% endfor %}
    {% do return(found | selectattr('1') | list) %}
{% endmacro %}


{% macro ca_missing_tag_finding(key, group) %}
    {% set name, section = cost_attribution.ca_meta_key(key), cost_attribution.ca_project_section(group.kind) %}
    {% if name in group.meta %}
        {% do return(cost_attribution.ca_finding(
            'missing-tag', key, 'The required tag ' ~ key ~ ' is ' ~ ('null.' if group.meta[name] is none else 'blank.'),
            'Give it a value, or remove it to inherit one.',
            {'level': 'meta', 'config': 'meta', 'name': name, 'value': group.meta[name]}
        )) %}
    {% endif %}
    {% do return(cost_attribution.ca_finding(
        'missing-tag', key, 'The required tag ' ~ key ~ ' is missing from ' ~ section
            ~ (' that have tests or freshness checks.' if group.kind == 'source' else '.'),
        'Set +meta: {' ~ name ~ ': ...} under ' ~ section ~ ': in dbt_project.yml, for the project or a folder.'
            ~ (' The var cost_attribution_default_team covers every node that has none.' if key == 'team' else '')
    )) %}
{% endmacro %}


{% macro ca_has_freshness(source) %}
    {% set freshness = source.get('freshness') or {} %}
    {% for threshold in ['warn_after', 'error_after'] if (freshness.get(threshold) or {}).get('count') is not none %}
        {% do return(true) %}
    {% endfor %}
    {% do return(false) %}
{% endmacro %}
