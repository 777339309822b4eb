{# One finding for each cause and place, however many nodes it reaches, in the order of the checks. #}
{% macro ca_merge_findings(found, check) %}
    {% set severities = cost_attribution.ca_merged(cost_attribution.ca_default_severities(), check.policy.severity) %}
    {% set shared_places = {
        'project': {'path': 'dbt_project.yml', 'setting': none},
        'default': {'path': 'dbt_project.yml', 'setting': none},
        'profile': {'path': none, 'setting': 'the profile'},
        'environment': {'path': none, 'setting': 'DBT_COST_TAGS'},
    } %}
    {% set merged = {} %}
    {% for finding, nodes in found if severities[finding.rule] != 'off' %}
        {% set shared = shared_places.get(finding.origin.level) if finding.origin else none %}
        {% for node in ([none] if shared else nodes) %}
            {% set place = shared or cost_attribution.ca_locate_setting(node, finding.origin, check) %}
            {# A local package fails the check only once the policy lists it. #}
            {% set severity = severities[finding.rule] if not node or node.package_name in check.listed_packages else 'warning' %}
            {% set identity = [finding.rule, severity, finding.subject, finding.message, place.setting] | string %}
            {% if identity not in merged %}
                {% do merged.update({identity: {
                    'rule': finding.rule, 'severity': severity, 'subject': finding.subject, 'message': finding.message,
                    'fix': finding.fix, 'path': place.path, 'setting': place.setting, 'files': {}, 'number': finding.get('number'),
                }}) %}
            {% endif %}
            {% do merged[identity].files.update({node.unique_id: place.path}) if node %}
        {% endfor %}
    {% endfor %}

    {% set ordered = [] %}
    {% for severity in ['error', 'warning'] %}
        {% set of_severity = merged.values() | selectattr('severity', 'eq', severity) | sort(attribute='message') | sort(attribute='subject') %}
        {% for check_id in severities %}
            {% do ordered.extend(of_severity | selectattr('rule', 'eq', check_id) | list) %}
        {% endfor %}
    {% endfor %}
    {% do return(ordered) %}
{% endmacro %}
