{% macro ca_databricks_checks() %}
    {% set limits = cost_attribution.ca_databricks_tagging().limits %}
    {% do return({
        'setup': cost_attribution.ca_databricks_setup_findings,
        'own_config': cost_attribution.ca_query_tags_findings,
        'profile': cost_attribution.ca_databricks_profile,
        'value_limit': 'Use at most ' ~ limits.length ~ ' characters, with no comma, colon, backslash or %-escape.',
        'count_limit': 'A statement has at most ' ~ limits.tags ~ ' tags, among them ' ~ limits.automatic
            ~ " of the adapter's, the profile's and this package's.",
    }) %}
{% endmacro %}


{% macro ca_databricks_setup_findings(project) %}
    {% set findings = [] %}
    {% if target.type == 'databricks' and project.credentials.query_tags is undefined %}
        {% do findings.append(cost_attribution.ca_setup_finding('adapter-too-old', 'This dbt-databricks sends no query tags.', 'Install dbt-databricks 1.11 or later.')) %}
    {% endif %}
    {% if project.query_comment.append %}
        {% do findings.append(cost_attribution.ca_setup_finding(
            'comment-appended', 'query-comment has append: true. Databricks takes a comment after `set key = value` as part of the value, and fails.',
            'Remove query-comment.append.'
        )) %}
    {% endif %}
    {% do return(findings) %}
{% endmacro %}


{# The profile's tags as it has them. The adapter adds them to a node's, and tagging cannot see them. #}
{% macro ca_databricks_profile(project) %}
    {% do return(project.credentials.query_tags or none if target.type == 'databricks' else none) %}
{% endmacro %}


{# The adapter accepts only a JSON string of strings, and `dbt parse` does not look. #}
{% macro ca_query_tags_findings(value, origin) %}
    {% set parsed = cost_attribution.ca_as_mapping(value) %}
    {% set reasons = [] %}
    {% if value is not string %}
        {% do reasons.append('is ' ~ ('a mapping' if value is mapping else 'not text')) %}
    {% elif parsed is none %}
        {% do reasons.append('is not a JSON object') %}
    {% endif %}
    {% for key, text in (parsed or {}).items() if text is not string %}
        {% do reasons.append('has a value for ' ~ cost_attribution.ca_quoted_text(key) ~ ' that is not a string') %}
    {% endfor %}
    {% do return([cost_attribution.ca_finding(
        'invalid-query-tags', 'query_tags', 'query_tags ' ~ reasons[0] ~ '. dbt-databricks takes only a JSON string of strings.',
        'Write it as query_tags: \'{"key": "value"}\'' ~ (', or move the tags to meta.' if origin.level != 'profile' else '.'), origin
    )] if reasons else []) %}
{% endmacro %}
