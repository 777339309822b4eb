{# The setup that makes dbt call this package at all. #}
{% macro ca_setup_findings(check) %}
    {% if not check.project %}
        {% do return([cost_attribution.ca_setup_finding(
            'wiring-unchecked', "This version of dbt does not show macros the project's query-comment and dispatch."
                ~ (" On Databricks it sends the comment, and none of this package's query tags." if check.run.warehouse == 'databricks' else ''),
            'Run `cost-attribution init --dry-run` to see what the file lacks, and `cost-attribution doctor` to see whether tags arrive.'
        )]) %}
    {% endif %}

    {% set findings = [] if cost_attribution.ca_comment_sends_tags(check.project.query_comment.comment) else [cost_attribution.ca_setup_finding(
        'missing-query-comment', "The project's query-comment is not this package's, so statements carry no tags.",
        'Run `cost-attribution init`, or set query-comment.comment to "{{ cost_attribution.query_comment(node) }}".'
    )] %}
    {% do return(findings + (check.warehouse['setup'](check.project) if check.warehouse['setup'] else [])) %}
{% endmacro %}


{# The query comment's template, and the code of the user's macros that it can reach. #}
{% macro ca_comment_sources(template) %}
    {% set sources = [template or ''] %}
    {% for package in [project_name] + modules.re.findall('(\\w+)\\.\\w+\\s*\\(', sources[0])
        if package != 'cost_attribution' and context.get(package) is mapping %}
        {% do sources.extend(context[package].values() | selectattr('macro') | map(attribute='macro.macro_sql')) %}
    {% endfor %}
    {% do return(sources) %}
{% endmacro %}


{# A macro of the user's own may wrap ours, so a comment that can reach ours is rendered. #}
{% macro ca_comment_sends_tags(template) %}
    {% set sources = cost_attribution.ca_comment_sources(template) %}
    {% if not modules.re.search('\\bnode\\b', sources[0]) or 'cost_attribution' not in sources | join %}
        {% do return(false) %}
    {% endif %}

    {# dbt wraps the template in a macro. Outside one, its `return` has to print instead. #}
    {% set payload = cost_attribution.ca_as_mapping(render("{% set node, connection_name, return = none, 'master', '{}'.format %}" ~ template)) %}
    {% do return('cost_tags_version' in (payload or {})) %}
{% endmacro %}
