-- One row per stretch of time in which a resource worked for one node and run, for one series
-- and hour, or for anything else. No warehouse suspends within a minute, so a shorter pause does
-- not end a stretch.
{{ ca_build_as("daily", cluster_by="resource_id", by_start_day=true) }}

{% set owner = "usage_date, resource_id, node_workload, invocation_id, series_id, series_hour" %}
{% set in_order = "partition by " ~ owner ~ " order by from_ms, until_ms, query_id" %}
{% set names_a_node = "coalesce(node_id, node_hash, node_name, node_relation) is not null" %}

with
    series as (
        select distinct usage_date as series_date, series_id
        from {{ ref("int_cost_attribution__series_hours") }}
        where {{ ca_on_pending_days() }} and series_id is not null
    ),

    queries as (
        select
            usage_date,
            query_id,
            lower(resource_id) as resource_id,
            case when {{ names_a_node }} then {{ ca_workload_key() }} end as node_workload,
            invocation_id,
            series_id,
            case
                when series_id is not null then {{ ca_hour_number(ca_to_epoch_ms("started_at")) }}
            end as series_hour,
            job,
            triggered_by,
            case when {{ names_a_node }} then target_relation end as target_relation,
            greatest(
                {{ ca_to_epoch_ms("started_at") }},
                {{ ca_to_epoch_ms("ended_at") }} - coalesce(execution_ms, 0)
            ) as from_ms,
            {{ ca_to_epoch_ms("ended_at") }} as until_ms,
            case
                when metered_basis = 'per_query' then metered_nanos else compute_work
            end as work_done,
            status != 'success' and not {{ ca_is_probe() }} as has_failed,
            {{ ca_is_successful_work() }} as has_worked,
            is_full_refresh,
            rows_written,
            warehouse_type
        from {{ ref("cost_attribution__archive_queries") }}
        left join series on usage_date = series_date and {{ ca_series_id() }} = series_id
        where {{ ca_on_pending_days() }} and occupies_resource
    ),

    queries_with_previous as (
        select
            *,
            max(until_ms) over (
                {{ in_order }} rows between unbounded preceding and 1 preceding
            ) as busy_until_ms,
            row_number() over (
                partition by {{ owner }} order by until_ms - from_ms desc, query_id
            ) as length_rank
        from queries
    ),

    queries_with_span as (
        select
            *,
            sum(case when from_ms <= busy_until_ms + 60000 then 0 else 1 end) over (
                {{ in_order }} rows between unbounded preceding and current row
            ) as span_number
        from queries_with_previous
    ),

    spans as (
        select
            usage_date,
            resource_id,
            node_workload as workload_key,
            invocation_id,
            series_id,
            max(job) as job,
            max(triggered_by) as triggered_by,
            -- Its hooks can write other tables, but a node's own is the one that takes longest.
            max(
                case when has_worked and length_rank = 1 then target_relation end
            ) as target_relation,
            min(from_ms) as started_ms,
            max(until_ms) as ended_ms,
            sum(work_done) as work_done,
            max(case when has_failed then until_ms end) as last_failed_ms,
            max(case when has_worked then until_ms end) as last_worked_ms,
            count(case when is_full_refresh then 1 end) > 0 as is_full_refresh,
            max(case when has_worked then rows_written end) as rows_written,
            max(warehouse_type) as warehouse_type
        from queries_with_span
        group by {{ owner }}, span_number
    )

    {{ ca_rows_of_days("spans", {
    "usage_date": "date",
    "resource_id": "text",
    "workload_key": "text",
    "invocation_id": "text",
    "series_id": "text",
    "job": "text",
    "triggered_by": "text",
    "target_relation": "text",
    "started_ms": "bigint",
    "ended_ms": "bigint",
    "work_done": "work",
    "last_failed_ms": "bigint",
    "last_worked_ms": "bigint",
    "is_full_refresh": "boolean",
    "rows_written": "bigint",
    "warehouse_type": "text",
}) }}
