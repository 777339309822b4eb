{#
    A model's config, for the package's own materialization. `kind` is one of:

    view, table   rebuilt by every run
    daily         a table in which a run replaces only the pending days
    archive       a table whose rows are merged, and which is never replaced

    `cluster_by` is for a large table that is read by usage_date, and names its next column. In a
    daily table, `by_start_day` also replaces the days on which a revised day's queries started,
    and `with_next_day` the day after it.
#}
{% macro ca_build_as(kind, cluster_by=none, by_start_day=false, with_next_day=false) %}
    {% if not execute and cost_attribution.ca_is_supported() %}
        {% do config(materialized='cost_attribution', meta={'cost_attribution_build': {
            'kind': kind, 'cluster_by': cluster_by or '', 'by_start_day': by_start_day, 'with_next_day': with_next_day,
        }}) %}
    {% elif cost_attribution.ca_is_in_build() and model.config.materialized != 'cost_attribution' %}
        {% do cost_attribution.ca_refuse_materialization() %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{#
    What a model gave ca_build_as(). One that does not call it is an ephemeral step, and becomes a
    view where the root project sets `+materialized: cost_attribution` for the whole package.
#}
{% macro ca_build_of(node) %}
    {% do return((node.config.meta or {}).get('cost_attribution_build', {'kind': 'view'})) %}
{% endmacro %}


{#
    Whether a staging model belongs to the target's warehouse. The setup block's `+enabled` outranks
    ours, so every warehouse's staging is enabled, and the others must be empty.
#}
{% macro ca_stages(warehouse) %}
    {% if cost_attribution.ca_is_in_build() and model.config.materialized != 'ephemeral' %}
        {% do cost_attribution.ca_refuse_materialization() %}
    {% endif %}
    {% do return(target.type == warehouse) %}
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
