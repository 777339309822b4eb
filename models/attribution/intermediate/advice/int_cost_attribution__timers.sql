-- One row per resource and series that still runs on a timer in the quiet hours. Timers that fire
-- together keep their warehouse up together, so they share the `timer_id` of one of them.
{{ ca_build_as("table") }}
{% set limits, of_series = ca_advice_limits(), "partition by resource_id, series_id" %}
{# Three days reach across a weekend. #}
{% set is_recent = "usage_date >= " ~ ca_date_literal(ca_add_days(ca_advice_period()[1], -2)) %}

with
    hours as (
        select *, {{ ca_is_quiet_hour("hour_number") }} as is_quiet
        from {{ ref("int_cost_attribution__steady_hours") }}
        cross join {{ ref("int_cost_attribution__quiet_hours") }} as period
        where is_timer
    ),

    hours_with_day as (
        select
            *,
            sum(case when is_quiet then query_count end) over (
                {{ of_series }}, usage_date
            ) as day_count,
            count(case when sender_writes then 1 end) over ({{ of_series }}) > 0 as is_loader
        from hours
    ),

    hours_with_rate as (
        select
            *,
            max(case when {{ is_recent }} then day_count end) over ({{ of_series }}) as recent_count
        from hours_with_day
        where not is_loader
    ),

    -- The days before a timer was slowed down say nothing of what it costs now.
    hours_with_change as (
        select
            *,
            max(case when day_count * 2 > recent_count * 3 then usage_date end) over (
                {{ of_series }}
            ) as last_faster_date
        from hours_with_rate
    ),

    timers as (
        select
            resource_id,
            series_id,
            first_quiet_hour,
            quiet_hour_count,
            max(asset_id) as asset_id,
            min(hour_number) * {{ ca_hours_ms(1) }} as since_ms,
            cast(floor(avg(case when is_steady then first_minute end) / 5) as bigint) as phase,
            {{ ca_as_type("sum(case when is_quiet then query_count end)", "double") }}
            / count(distinct usage_date) as daily_queries,
            count(case when is_billed_by_query then 1 end) > 0 as is_billed_by_query
        from hours_with_change
        where coalesce(usage_date > last_faster_date, true)
        group by resource_id, series_id, first_quiet_hour, quiet_hour_count
        having
            count(distinct usage_date) >= {{ limits.fewest_days }}
            -- Where its own queries are irregular at night, someone is looking.
            and count(case when is_quiet and is_steady then 1 end) * 5
            >= count(case when is_quiet then 1 end) * 4
            and count(distinct case when is_quiet and {{ is_recent }} then mod(hour_number, 24) end)
            >= {{ limits.shortest_night_hours }}
    )

select
    *,
    coalesce(
        min(asset_id) over (partition by resource_id, phase),
        min(series_id) over (partition by resource_id, phase)
    ) as timer_id
from timers
