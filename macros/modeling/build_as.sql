{#
    A model's config, for the package's own materialization. `kind` is one of:

    view, table   rebuilt by every run
    daily         a table in which a run replaces only the pending days
    archive       a table whose rows are merged, and which is never replaced

    `cluster_by` marks a large table that is read by usage_date, and names its next column.
#}
{% macro ca_build_as(kind, cluster_by=none) %}
    {% if not execute and cost_attribution.ca_is_supported() %}
        {% do config(materialized='cost_attribution', meta={'cost_attribution_build': {'kind': kind, 'cluster_by': cluster_by or ''}}) %}
    {% elif cost_attribution.ca_is_building() and model.config.materialized != 'cost_attribution' %}
        {% do cost_attribution.ca_refuse_materialization() %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{# The root project's `+materialized` outranks ours, and is the one config that can reach the archive. #}
{% macro ca_refuse_materialization() %}
    {% do exceptions.raise_compiler_error(
        'Your dbt_project.yml sets `+materialized: ' ~ model.config.materialized ~ '` for ' ~ model.name
        ~ ', which would lose history. Nothing was changed. ' ~ cost_attribution.ca_materialized_fix()
    ) %}
{% endmacro %}


{% macro ca_materialized_fix() %}
    {% do return('Run `cost-attribution init`, or move that setting from directly under models: to under models: ' ~ project_name ~ ':.') %}
{% endmacro %}
