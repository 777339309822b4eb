{% macro validate(warehouse=none) %}
    {% if cost_attribution.ca_hides_own_macro('validate') %}
        {% set arguments = ([warehouse] if warehouse is not none or varargs else []) + varargs | list %}
        {% do return(context[project_name]['validate'](*arguments, **kwargs)) %}
    {% endif %}

    {# `dbt compile` and `dbt docs generate` render hooks too, and must neither slow down nor fail. #}
    {% set is_hook = model.resource_type == 'operation' %}
    {% if not execute or (is_hook and flags.WHICH in ('compile', 'generate')) %}
        {% do return('') %}
    {% endif %}

    {% set report = cost_attribution.ca_check_project(warehouse) %}
    {% if report.error %}
        {% do exceptions.raise_compiler_error(report.error) %}
    {% endif %}

    {% set selected = cost_attribution.ca_selected_with_parents() if is_hook %}
    {% set lines = {'error': [], 'warning': []} %}
    {% for finding in report.findings if not finding.number %}
        {% set node_ids = finding.files | select('in', selected) | sort if is_hook else finding.files | sort %}
        {% if node_ids or not finding.files %}
            {% set place = [finding.files[node_ids[0]] if node_ids else finding.path, finding.setting] | select | join(', ') %}
            {% do lines[finding.severity].append(
                finding.severity ~ ' ' ~ finding.rule ~ ' (' ~ place ~ '): ' ~ finding.message
                ~ ('\n  Nodes: ' ~ cost_attribution.ca_first_few(node_ids, 3) if node_ids else '')
                ~ '\n  Fix: ' ~ finding.fix
            ) %}
        {% endif %}
    {% endfor %}

    {% for line in lines.warning %}
        {% do cost_attribution.ca_log(line) %}
    {% endfor %}
    {% if lines.error %}
        {% do exceptions.raise_compiler_error('cost_attribution found errors in the tags:\n' ~ lines.error | join('\n')) %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{# The ids of the run's nodes, and of those through which its tests are judged. #}
{% macro ca_selected_with_parents() %}
    {% set selected = cost_attribution.ca_each_key_as(selected_resources, true) %}
    {% for node_id in selected_resources if node_id.split('.')[0] in ('test', 'unit_test') %}
        {% set test = graph.nodes.get(node_id) or graph.get('unit_tests', {}).get(node_id) %}
        {% do selected.update({cost_attribution.ca_test_parent(test): true}) if test %}
    {% endfor %}
    {% do return(selected) %}
{% endmacro %}
