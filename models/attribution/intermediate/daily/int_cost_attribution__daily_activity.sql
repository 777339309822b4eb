-- Queries and their time by workload and the day on which they started, billed or not.
{{ ca_build_as("daily", by_start_day=true) }}
{% set workload_columns, listed_tags = ca_workload_columns(), ca_listed_tags() %}

with
    queries as (
        select
            *,
            {{ ca_workload_key() }} as listed_key,
            {{ ca_written_relation() }} as written_relation,
            {{ ca_object_of(listed_tags) if listed_tags else ca_null_as("text") }} as listed_tags
        from {{ ref("cost_attribution__archive_queries") }}
        where {{ ca_on_pending_days() }}
    ),

    -- The queries of a workload are alike in these columns, so any one's will do.
    daily_activity as (
        select
            usage_date,
            listed_key as workload_key,
            {% for column in workload_columns + ["listed_tags", "written_relation", "asset_id"] %}
                any_value({{ column }}) as {{ column }},
            {% endfor %}
            max(started_at) as last_started_at,
            max(ended_at) as last_ended_at,
            count(*) as query_count,
            count(metered_basis) - count(metered_nanos) as unmeasured_count,
            coalesce(sum(queued_ms), 0) as queued_ms,
            coalesce(sum(execution_ms), 0) as execution_ms
        from queries
        group by usage_date, listed_key
    )

    {{ ca_rows_of_days("daily_activity", ca_merged(
        ca_each_key_as(["workload_key", "listed_tags", "written_relation", "asset_id"] + workload_columns, "text"),
        {
            "usage_date": "date", "last_started_at": "timestamp", "last_ended_at": "timestamp", "query_count": "bigint", "unmeasured_count": "bigint",
            "queued_ms": "bigint", "execution_ms": "bigint",
        },
    )) }}
