{#
    A running script names the jobs that it has finished, so it counts as having run until now. No
    script runs for more than a day, though its row can stay RUNNING.
#}
{% macro ca_bigquery_job_end() -%}
    case
        when state = 'DONE' then end_time
        when statement_type = 'SCRIPT'
        then greatest(creation_time, least({{ cost_attribution.ca_instant_literal(cost_attribution.ca_clock_ms()) }}, timestamp_add(creation_time, interval 24 hour)))
    end
{%- endmacro %}


{# Reservations from before editions have none. #}
{% macro ca_bigquery_edition() -%}
    coalesce(edition, 'FLAT_RATE')
{%- endmacro %}


{# The reservations of one administration project and edition share commitments and idle slots. #}
{% macro ca_bigquery_slot_pool(admin_project, edition) -%}
    concat({{ admin_project }}, '/', lower({{ edition }}))
{%- endmacro %}


{% macro bigquery__ca_recent_dbt_statements(tables, since) -%}
    {%- set locations = [tables.jobs_by_organization] if 'jobs_by_organization' in tables else cost_attribution.ca_bigquery_locations('jobs') -%}
    {%- for location in locations %}
    select exists(select 1 from unnest(labels) as label where label.key = 'cost_tags_version') as is_tagged
    from {{ location }}
    where creation_time >= {{ since }}
        and parent_job_id is null
        and exists(select 1 from unnest(labels) as label where label.key = 'dbt_invocation_id')
        and not exists(select 1 from unnest(labels) as label where label.key = 'node_id' and starts_with(label.value, 'sql_operation'))
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# A dataset's labels as JSON. Its options have them as [STRUCT("team", "growth"), ...]. #}
{% macro ca_bigquery_labels_json(option_value) -%}
    {%- set pairs = cost_attribution.ca_replace_matches(option_value, 'STRUCT\\(("[^"]*"), *("[^"]*")\\)', cost_attribution.ca_text_literal('\\1: \\2')) -%}
    concat('{', trim({{ pairs }}, '[]'), '}')
{%- endmacro %}
