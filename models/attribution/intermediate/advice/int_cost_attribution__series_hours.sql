-- One row per resource, hour and series, with its reading queries. A series is a dashboard, or a
-- pattern that has no asset, on a day on which it runs in most hours.
-- All other reads outside dbt are in the row with no series.
{{ ca_build_as("daily", cluster_by="resource_id", by_start_day=true) }}
{% set of_series = "partition by usage_date, series_id" %}

with
    queries as (
        select
            usage_date,
            lower(resource_id) as resource_id,
            {{ ca_series_id() }} as series_id,
            asset_id,
            coalesce(asset_id, user_name) as sent_by,
            {{ ca_hour_number(ca_to_epoch_ms("started_at")) }} as hour_number,
            mod({{ ca_whole_quotient(ca_to_epoch_ms("started_at"), 60000) }}, 60) as minute_of_hour,
            coalesce(statement_type, 'SELECT') = 'SELECT' as is_read,
            {{ ca_is_successful_work() }} as has_worked,
            metered_basis = 'per_query' or warehouse_type = 'adaptive' as is_billed_by_query
        from {{ ref("cost_attribution__archive_queries") }}
        where
            {{ ca_on_pending_days() }}
            and occupies_resource
            and invocation_id is null
            and (
                tool is null
                or tool in ('{{ ca_dashboard_tools() | join("', '") }}')
                or asset_id like '%dashboard:%'
            )
    ),

    -- A burst of queries from one sender is one visit, so that it does not outweigh many people.
    queries_with_visit as (
        select
            *,
            row_number() over (
                partition by
                    resource_id,
                    hour_number,
                    {{ ca_whole_quotient("minute_of_hour", 10) }},
                    sent_by,
                    is_read
                order by minute_of_hour, coalesce(series_id, '')
            )
            = 1 as starts_visit
        from queries
    ),

    senders_hours as (
        select
            usage_date,
            resource_id,
            series_id,
            hour_number,
            max(asset_id) as asset_id,
            count(case when is_read then 1 end) as query_count,
            count(case when is_read and starts_visit then 1 end) as visit_count,
            min(minute_of_hour) as first_minute,
            count(case when is_billed_by_query then 1 end) as billed_count,
            sum(count(case when has_worked and not is_read then 1 end)) over (
                partition by usage_date, sent_by
            ) as write_count
        from queries_with_visit
        group by usage_date, resource_id, series_id, hour_number, sent_by
    ),

    numbered_hours as (
        select *, dense_rank() over ({{ of_series }} order by hour_number) as hour_rank
        from senders_hours
        where query_count > 0
    ),

    hours_with_series as (
        select *, max(hour_rank) over ({{ of_series }}) > 12 as is_series from numbered_hours
    ),

    hours as (
        select
            usage_date,
            resource_id,
            hour_number,
            case when is_series then series_id end as series_id,
            max(case when is_series then asset_id end) as asset_id,
            sum(query_count) as query_count,
            sum(visit_count) as visit_count,
            sum(write_count) > 0 as sender_writes,
            min(first_minute) as first_minute,
            sum(billed_count) > 0 as is_billed_by_query
        from hours_with_series
        group by 1, 2, 3, 4
    )

    {{ ca_rows_of_days("hours", {
    "usage_date": "date",
    "resource_id": "text",
    "hour_number": "bigint",
    "series_id": "text",
    "asset_id": "text",
    "query_count": "bigint",
    "visit_count": "bigint",
    "sender_writes": "boolean",
    "first_minute": "bigint",
    "is_billed_by_query": "boolean",
}) }}
