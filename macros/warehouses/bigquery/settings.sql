{% macro ca_bigquery_settings() %}
    {% do return({
        'bigquery_region': {'default': none, 'read': cost_attribution.ca_read_bigquery_region, 'example': 'europe-west2'},
        'bigquery_projects': {'default': none, 'read': cost_attribution.ca_read_job_projects, 'example': '[acme-dbt, acme-bi]'},
        'bigquery_organization': {'default': false, 'read': cost_attribution.ca_read_boolean, 'example': 'true'},
        'bigquery_admin_projects': {'default': [], 'read': cost_attribution.ca_read_project_ids, 'example': '[acme-slots]'},
    }) %}
{% endmacro %}


{% macro ca_bigquery_setting(name) %}
    {% do return(cost_attribution.ca_setting('bigquery_' ~ name, cost_attribution.ca_bigquery_settings())) %}
{% endmacro %}


{# A location as a profile or a view's name spells it: EU, europe-west2 or region-eu. #}
{% macro ca_read_bigquery_region(given, errors) %}
    {% set parts = modules.re.fullmatch('(?:region-)?([a-z][a-z0-9-]*)', given | string | trim | lower) %}
    {% if not parts %}
        {% do errors.append("'" ~ given ~ "' is not one BigQuery location") %}
    {% endif %}
    {% do return(parts and parts[1]) %}
{% endmacro %}


{% macro ca_read_project_ids(given, errors) %}
    {% set projects = cost_attribution.ca_read_list(given, errors) | map('string') | map('trim') | map('lower') | list %}
    {% for project in projects if not modules.re.fullmatch('([a-z0-9.-]+:)?[a-z][a-z0-9-]*', project) %}
        {% do errors.append("'" ~ project ~ "' is not a project's id, which is neither its name nor its number") %}
    {% endfor %}
    {% do return(projects | unique | list) %}
{% endmacro %}


{% macro ca_read_job_projects(given, errors) %}
    {% if given == [] and not cost_attribution.ca_bigquery_setting('organization') %}
        {% do errors.append('it may be empty only when cost_attribution_bigquery_organization is true') %}
    {% endif %}
    {% do return(cost_attribution.ca_read_project_ids(given, errors)) %}
{% endmacro %}
