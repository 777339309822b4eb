{# The inverse of ca_escape_databricks(), in SQL. `%25` comes last, so that nothing is decoded twice. #}
{% macro ca_unescape_databricks(text) -%}
    replace(replace(replace(replace(replace({{ text }}, '%2C', ','), '%3A', ':'), '%5C', '\\'), '%7C', '|'), '%25', '%')
{%- endmacro %}


{# One of the adapter's own query tags. Its first releases to send them wrote no `@@`. #}
{% macro ca_databricks_adapter_tag(key) -%}
    coalesce({{ cost_attribution.ca_object_text('query_tags', '@@' ~ key) }}, {{ cost_attribution.ca_object_text('query_tags', key) }})
{%- endmacro %}


{# Of a sorted array of a resource's versions, the one at an instant. The first also serves for the time before it. #}
{% macro ca_databricks_version_at(versions, ms) -%}
    coalesce(try_element_at(filter({{ versions }}, version -> version.from_ms <= {{ ms }}), -1), try_element_at({{ versions }}, 1))
{%- endmacro %}


{# Only a node's queries can carry its query tags. #}
{% macro databricks__ca_recent_dbt_statements(tables, since) -%}
    select {{ cost_attribution.ca_object_text('query_tags', 'dbt_run') }} is not null as is_tagged
    from {{ tables.query_history }}
    where start_time >= {{ since }} and {{ cost_attribution.ca_databricks_adapter_tag('dbt_model_name') }} != 'inline_query'
{%- endmacro %}


{% macro ca_is_billed_workspace(workspace_id) -%}
    {%- set workspaces = cost_attribution.ca_warehouse_facts().workspaces -%}
    {{ workspace_id ~ " in ('" ~ workspaces | join("', '") ~ "')" if workspaces else 'true' }}
{%- endmacro %}


{# An e-mail address, which names a home folder and is often part of a job's or a warehouse's name. #}
{% macro ca_databricks_address() %}
    {% do return(cost_attribution.ca_text_literal('[^\\s/@()\\[\\]<>{},;:"]+@([\\p{L}0-9-]+\\.)+\\p{L}{2,}')) %}
{% endmacro %}


{% macro ca_databricks_without_address(text) -%}
    regexp_replace({{ text }}, {{ cost_attribution.ca_databricks_address() }}, '(user)')
{%- endmacro %}


{% macro ca_databricks_address_in(text) -%}
    nullif(regexp_extract({{ text }}, {{ cost_attribution.ca_databricks_address() }}, 0), '')
{%- endmacro %}


{#
    The id of the asset in a query's `query_source`, or null. Several can be set at once, and the one
    that a person sees counts. It is read as JSON, since its fields differ by account.
#}
{% macro ca_databricks_asset(workspace_id) %}
    {% set choices = [] %}
    {% for kind, field in [
        ('dashboard', 'dashboard_id'), ('legacy_dashboard', 'legacy_dashboard_id'), ('alert', 'alert_id'), ('genie_space', 'genie_space_id'),
        ('job', 'job_id'), ('pipeline', 'pipeline_id'), ('notebook', 'notebook_id'),
    ] %}
        {# The numbers of jobs and notebooks are unique only in their workspace. #}
        {% set scope = "coalesce(" ~ workspace_id ~ ", '') || ':' || " if kind in ('job', 'notebook') else '' %}
        {% do choices.append("'databricks:" ~ kind ~ ":' || " ~ scope ~ cost_attribution.ca_last_match('to_json(query_source)', '"' ~ field ~ '":"([\\w-]{1,64})"')) %}
    {% endfor %}
    {% do return('coalesce(' ~ choices | join(', ') ~ ')') %}
{% endmacro %}
