-- One row per recent span on a warehouse that is billed for its time, with its block: a stretch in
-- which one job, one hour of a timer, or all else works there without a minute's pause.
--
-- `clock_from_ms` and `clock_until_ms` are the span's start and end on a clock that shares each
-- moment among the block's running spans. The `full_` clock does too, but runs only while all
-- threads are taken, and so while other nodes may be waiting for one.
{{ ca_build_as("table") }}
{% set period = ca_advice_period() %}
{% set so_far = "rows between unbounded preceding and current row" %}
{% set by_start = "partition by resource_id, sender order by started_ms, ended_ms, span_key" %}
{% set by_moment = "partition by block_key order by moment_ms, change, span_key" %}

with
    warehouses as (
        select distinct resource_id, suspend_minutes * 60000 as suspend_ms
        from {{ ref("int_cost_attribution__warehouse_hours") }}
    ),

    spans as (
        select
            resource_id,
            suspend_ms,
            started_ms,
            ended_ms,
            coalesce(workload_key, timer_id) is not null as can_change,
            case
                when timer_id is not null then {{ ca_hour_number("started_ms") }} else 0
            end as timer_hour,
            {{ ca_span_key() }} as span_key,
            coalesce(
                job, invocation_id, timer_id, case when workload_key is null then '' else 'dbt' end
            ) as sender
        from {{ ref("int_cost_attribution__busy_spans") }}
        inner join warehouses using (resource_id)
        left join {{ ref("int_cost_attribution__timers") }} using (resource_id, series_id)
        where {{ ca_in_period("usage_date", [ca_add_days(period[0], -2), period[1]]) }}
    ),

    spans_with_previous as (
        select
            *,
            max(ended_ms) over (
                {{ by_start }} rows between unbounded preceding and 1 preceding
            ) as busy_until_ms,
            lag(timer_hour) over ({{ by_start }}) as previous_hour
        from spans
    ),

    numbered_spans as (
        select
            *,
            sum(
                case
                    when started_ms <= busy_until_ms + 60000 and timer_hour = previous_hour
                    then 0
                    else 1
                end
            ) over ({{ by_start }} {{ so_far }}) as block_number
        from spans_with_previous
    ),

    moments as (
        select
            *,
            {{ ca_key_of(["resource_id", "sender", "block_number"]) }} as block_key,
            case
                when change = 1 then started_ms else greatest(ended_ms, started_ms + 1)
            end as moment_ms
        from numbered_spans
        cross join ({{ ca_literal_rows({"change": "bigint"}, [[1], [-1]]) }}) as signs
    ),

    moments_with_count as (
        select
            *,
            sum(change) over ({{ by_moment }} {{ so_far }}) - change as running_count,
            moment_ms - lag(moment_ms) over ({{ by_moment }}) as elapsed_ms
        from moments
    ),

    moments_with_threads as (
        select
            *,
            {{ ca_as_type("elapsed_ms", "double") }} / nullif(running_count, 0) as share_ms,
            running_count * 8
            >= 7
            * max(case when elapsed_ms > 0 then running_count end) over (
                partition by block_key
            ) as is_full
        from moments_with_count
    ),

    clock_readings as (
        select
            *,
            coalesce(sum(share_ms) over ({{ by_moment }} {{ so_far }}), 0) as clock_ms,
            coalesce(
                sum(case when is_full or running_count = 1 then share_ms end) over (
                    {{ by_moment }} {{ so_far }}
                ),
                0
            ) as full_clock_ms
        from moments_with_threads
    )

select
    resource_id,
    sender,
    block_number,
    block_key,
    span_key,
    suspend_ms,
    can_change,
    started_ms,
    ended_ms,
    min(clock_ms) as clock_from_ms,
    max(clock_ms) as clock_until_ms,
    min(full_clock_ms) as full_from_ms,
    max(full_clock_ms) as full_until_ms
from clock_readings
group by 1, 2, 3, 4, 5, 6, 7, 8, 9
