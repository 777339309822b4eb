-- One row per recent billed hour of a warehouse that is billed for its time. Its auto-suspend is
-- not on record, so the real gaps are replayed with each usual setting, and the one that best
-- explains the bill is taken.
{{ ca_build_as("table") }}

{% set period = ca_advice_period() %}
{% set never = 24 * 60 * ca_advice_limits().days %}
{% set settings = [0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 45, 60, 90, 120, 180, 240, never] %}
{% set in_order = "partition by resource_id order by started_ms, ended_ms" %}

with
    -- An adaptive warehouse is billed by the query, and has no auto-suspend.
    adaptive_warehouses as (
        select distinct resource_id
        from {{ ref("int_cost_attribution__busy_spans") }}
        where
            {{ ca_in_period("usage_date", period) }}
            and warehouse_type = 'adaptive'
            and resource_id is not null
    ),

    bills as (
        select
            lower(resource_id) as resource_id,
            {{ ca_hour_number(ca_to_epoch_ms("usage_hour")) }} as hour_number,
            max(resource_name) as resource_name,
            max(upper(sku)) as sku,
            {{ ca_as_type("sum(quantity_nanos)", "double") }} as quantity,
            {{ ca_as_type("sum(" ~ ca_cost_of("quantity_nanos", ca_unit_price("charges")) ~ ")", "double") }}
            as cost
        from {{ ref("cost_attribution__archive_charges") }} as charges
        where
            {{ ca_in_period("usage_date", period) }}
            and service = 'compute'
            and unit not in ('slot_hour', 'tib')
            and quantity_nanos > 0
            and not coalesce(has_unseen_queries, false)
            and lower(resource_id) not in (select resource_id from adaptive_warehouses)
        group by 1, 2
    ),

    spans as (
        select
            resource_id,
            started_ms,
            ended_ms,
            max(ended_ms) over (
                {{ in_order }} rows between unbounded preceding and current row
            ) as busy_until_ms,
            lead(started_ms) over ({{ in_order }}) as next_ms
        from {{ ref("int_cost_attribution__busy_spans") }}
        where
            {{ ca_in_period("usage_date", [ca_add_days(period[0], -2), period[1]]) }}
            and resource_id in (select resource_id from bills)
    ),

    -- Each span stands for the time until the next one starts.
    stretches as (
        select
            resource_id,
            busy_until_ms,
            greatest(started_ms, {{ ca_date_to_ms(period[0]) }}) as from_ms,
            coalesce(next_ms, {{ ca_date_to_ms(ca_add_days(period[1], 1)) }}) as until_ms
        from spans
    ),

    stretch_hours as ({{ ca_with_each_hour("stretches") }}),

    settings as ({{ ca_literal_rows({"minutes": "bigint"}, settings | batch(1) | list) }}),

    uptimes as (
        select
            resource_id,
            hour_number,
            minutes,
            sum(
                {{ ca_ms_in_hour("from_ms", "least(until_ms, busy_until_ms + minutes * 60000)") }}
            ) as up_ms,
            sum({{ ca_ms_in_hour("from_ms", "least(until_ms, busy_until_ms)") }}) as busy_ms
        from stretch_hours
        cross join settings
        group by resource_id, hour_number, minutes
    ),

    hours as (
        select
            resource_id,
            hour_number,
            minutes,
            sum(quantity) as quantity,
            sum(up_ms) as up_ms,
            sum(busy_ms) as busy_ms
        from
            (
                select resource_id, hour_number, minutes, quantity, 0 as up_ms, 0 as busy_ms
                from bills
                cross join settings
                union all
                select resource_id, hour_number, minutes, 0, up_ms, busy_ms
                from uptimes
                where up_ms > 0
            ) as both_sides
        group by resource_id, hour_number, minutes
    ),

    -- The last week is also fitted alone, to show a setting that has just been changed.
    fitted_periods as (
        {{ ca_literal_rows({"is_last_week": "boolean", "first_day": "bigint"}, [
            [false, ca_date_to_day(period[0])], [true, ca_date_to_day(period[1]) - 6],
        ]) }}
    ),

    hours_with_rate as (
        select
            *,
            sum(quantity) over (partition by resource_id, is_last_week, minutes) / nullif(
                sum(up_ms) over (partition by resource_id, is_last_week, minutes), 0
            ) as quantity_per_ms
        from hours
        cross join fitted_periods
        where hour_number >= first_day * 24
    ),

    -- Where all hours are alike they cannot tell the settings apart, and the ledger's idle share
    -- can.
    idle_shares as (
        select
            lower(resource_id) as resource_id,
            is_last_week,
            {{ ca_as_type("sum(case when category = 'idle' then quantity_nanos end)", "double") }}
            / nullif(sum(quantity_nanos), 0) as idle_share
        from {{ ref("int_cost_attribution__priced_usage") }}
        cross join fitted_periods
        where
            {{ ca_in_period("usage_date", period) }}
            and service = 'compute'
            and {{ ca_date_number("usage_date") }} >= first_day
        group by 1, 2
    ),

    fits as (
        select
            resource_id,
            is_last_week,
            minutes,
            max(quantity_per_ms) as usual_per_ms,
            sum(abs(quantity - quantity_per_ms * up_ms)) / nullif(sum(quantity), 0) as misfit,
            coalesce(
                abs(
                    1
                    - {{ ca_as_type("sum(busy_ms)", "double") }} / nullif(sum(up_ms), 0)
                    - max(idle_share)
                ),
                0
            ) as idle_misfit
        from hours_with_rate
        left join idle_shares using (resource_id, is_last_week)
        group by resource_id, is_last_week, minutes
    ),

    fits_in_order as (
        select
            *,
            row_number() over (
                partition by resource_id, is_last_week
                order by round(misfit + idle_misfit / 2, 6), minutes
            ) as place
        from fits
        where misfit is not null
    ),

    best_fits as (
        select
            *,
            max(case when is_last_week then minutes end) over (
                partition by resource_id
            ) as latest_minutes
        from fits_in_order
        where place = 1
    ),

    replayed as (
        select
            resource_id,
            hour_number,
            resource_name,
            minutes,
            latest_minutes,
            misfit,
            up_ms,
            -- A warehouse can be resized, so each hour has its own rate, within reason.
            cost / quantity * least(quantity / up_ms, 2 * usual_per_ms) as cost_per_ms,
            case
                {% for part, minutes in ca_warehouse_facts().get("shortest_suspend_minutes", {"": 1}) | dictsort | reverse %}
                    when sku like '%{{ part }}%' then {{ minutes }}
                {% endfor %}
            end as shortest_minutes
        from best_fits
        inner join uptimes using (resource_id, minutes)
        inner join bills using (resource_id, hour_number)
        where not is_last_week and up_ms > 0
    )

select
    replayed.resource_id,
    replayed.hour_number,
    replayed.resource_name,
    replayed.misfit,
    replayed.cost_per_ms,
    replayed.shortest_minutes,
    replayed.minutes as suspend_minutes,
    replayed.latest_minutes,
    replayed.minutes = {{ never }} as never_suspends,
    replayed.up_ms - shortest.up_ms as avoidable_ms
from replayed
inner join
    uptimes as shortest
    on replayed.resource_id = shortest.resource_id
    and replayed.hour_number = shortest.hour_number
    and replayed.shortest_minutes = shortest.minutes
