-- One row per query, with its tags parsed and its text left behind.
{{ ca_build_as("archive", cluster_by="resource_id") }}
{% set hierarchy = ca_hierarchy_keys() %}

with
    tagged_queries as (select * from {{ ref("stg_cost_attribution__tagged_queries") }}),

    queries_with_facts as (
        select
            *,
            case
                when is_dbt then 'dbt' else nullif({{ ca_text_part("sender", "':'", 1) }}, '')
            end as tool,
            case when not is_dbt then {{ ca_asset_of("sender") }} end as asset_id,
            {% for key in [
                "node_id", "node_hash", "node_name", "parent_id", "parent_hash", "invocation_id", "selector", "git_sha",
            ] %}
                {{ ca_object_text("dbt_object", key) }} as {{ key }},
            {% endfor %}
            {{ ca_object_text("dbt_object", "materialized") }} as materialization,
            {{ ca_safe_run_url(ca_object_text("dbt_object", "run_url")) }} as run_url,
            {{ ca_pull_request_of("dbt_object") }} as pull_request,
            {% for key in hierarchy %}
                coalesce(node_{{ key }}, run_{{ key }}, default_{{ key }}) as {{ key }},
                case
                    when node_{{ key }} is not null
                    then 'node'
                    when run_{{ key }} is not null
                    then 'run'
                    when default_{{ key }} is not null
                    then 'default'
                end as {{ key }}_level,
            {% endfor %}
            {{ ca_safe_tags("nullif(all_tags, '{}')") }} as tags,
            {% for column, key, foreign_key in [
                ("command", "command", "which"),
                ("job", "job", "dbt_cloud_job_id"),
                ("triggered_by", "trigger", "dbt_cloud_run_reason_category"),
            ] %}
                coalesce(
                    {{ ca_object_text("dbt_object", key) }},
                    {{ ca_object_text("foreign_object", foreign_key) }}
                ) as {{ column }},
            {% endfor %}
            coalesce(
                {{ ca_object_text("dbt_object", "code_hash") }},
                left(
                    {{ ca_object_text("foreign_object", "raw_code_hash") }},
                    {{ ca_code_hash_length() }}
                )
            ) as code_hash,
            coalesce(
                lower({{ ca_object_text("dbt_object", "full_refresh") }}) = 'true', false
            ) as is_full_refresh
        from tagged_queries
    ),

    {% set names = ["resource_name", "user_name", "role_name"] %}
    queries as (
        select
            {{ ca_utc_date("started_at") }} as usage_date,
            case when not is_dbt then pattern_id end as pattern_id,
            -- A workload's key cannot tell an empty name from none.
            {% for column in names %}
                nullif({{ ca_as_type(column, "text") }}, '') as {{ column }},
            {% endfor %}
            {{ ca_queries_table().columns | reject("in", names + ["usage_date", "pattern_id", "workload_key", "revision"]) | join(", ") }}
        from queries_with_facts
    )

select
    *, {{ ca_key_of(ca_workload_columns()) }} as workload_key, {{ ca_run_started_ms() }} as revision
from queries
