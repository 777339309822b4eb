-- One row per warehouse that a shorter auto-suspend would bill less, or pool with slots that are
-- never used.
{% set period = ca_advice_period() %}
{% set slots, slot_step = 1000000000, 50 %}

with
    hours as (
        select
            *,
            hour_number
            - lag(hour_number) over (partition by resource_id order by hour_number) as pause_hours
        from {{ ref("int_cost_attribution__warehouse_hours") }}
    ),

    -- A warehouse that has been quiet for longer than ever before is no longer used.
    warehouses as (
        select
            resource_id,
            max(resource_name) as resource_name,
            max(suspend_minutes) as suspend_minutes,
            max(shortest_minutes) as shortest_minutes,
            count(case when never_suspends then 1 end) > 0 as never_suspends,
            sum(avoidable_ms * cost_per_ms) as saving,
            cast(round(sum(avoidable_ms) / {{ ca_hours_ms(1) }}) as bigint) as avoidable_hours
        from hours
        where
            least(suspend_minutes, latest_minutes) > shortest_minutes
            and latest_minutes is not null
            and misfit <= {{ ca_advice_limits().largest_misfit }}
        group by resource_id
        having {{ ca_date_to_day(period[1]) * 24 }} - max(hour_number) <= max(pause_hours)
    ),

    -- Snowflake refuses them a short auto-suspend.
    interactive_warehouses as (
        select distinct resource_id, true as is_interactive
        from {{ ref("int_cost_attribution__busy_spans") }}
        where {{ ca_in_period("usage_date", period) }} and warehouse_type = 'interactive'
    ),

    idle_costs as (
        select
            lower(resource_id) as resource_id, {{ ca_as_type("sum(cost)", "double") }} as idle_cost
        from {{ ref("int_cost_attribution__priced_usage") }}
        where {{ ca_in_period("usage_date", period) }} and category = 'idle'
        group by 1
    ),

    slot_hours as (select * from {{ ref("int_cost_attribution__slot_hours") }}),

    pool_hours as (
        select
            resource_id, hour_number, sum(fixed_nanos) as fixed_nanos, sum(used_nanos) as used_nanos
        from slot_hours
        group by resource_id, hour_number
    ),

    pools as (
        select
            resource_id,
            count(*) as hour_count,
            cast(ceil(max(used_nanos) / {{ slots }}) as bigint) as busiest_slots,
            min(fixed_nanos) - max(used_nanos) as spare_nanos
        from pool_hours
        group by resource_id
        having max(hour_number) >= {{ ca_date_to_day(period[1]) * 24 + 23 }}
    ),

    -- The most expensive slots are the first to give up.
    spare as (
        select
            resource_id,
            sku,
            hour_count,
            busiest_slots,
            max(resource_name) as resource_name,
            max(cost_per_nano) * {{ slots }} as price,
            cast(
                floor(least(min(fixed_nanos), max(spare_nanos)) / {{ slots * slot_step }}) as bigint
            )
            * {{ slot_step }} as spare_slots,
            row_number() over (
                partition by resource_id order by max(cost_per_nano) desc, sku
            ) as place
        from slot_hours
        inner join pools using (resource_id)
        group by resource_id, sku, hour_count, busiest_slots
        having least(min(fixed_nanos), max(spare_nanos)) >= {{ slots * slot_step }}
    )

select
    'auto_suspend' as method,
    resource_id,
    resource_name,
    suspend_minutes,
    idle_cost,
    saving,
    false as is_upper_bound,
    {{ ca_sentence([
        ["case when never_suspends then 'It never suspends' else " ~ ca_sentence(["Its bill shows that it suspends after about ", ["suspend_minutes"], " min"]) ~ " end"],
        ". With ", ["shortest_minutes"], " min, the same queries would have kept it up for ", ["avoidable_hours"], " fewer hours in the last four weeks.",
    ]) }}
    as evidence,
    {{ ca_suspend_advice("resource_id", "resource_name", "shortest_minutes") }} as advice
from warehouses
left join idle_costs using (resource_id)
left join interactive_warehouses using (resource_id)
where is_interactive is null

union all

-- A peak within an hour may need the slots, and autoscaling would then bill for them.
select
    'spare_slots',
    resource_id,
    resource_name,
    null,
    idle_cost,
    spare_slots * hour_count * price,
    true,
    {{ ca_sentence(["Its busiest hour used ", ["busiest_slots"], " slots on average, so ", ["spare_slots"], " of ", ["sku"], " were never needed."]) }},
    {{ ca_sentence(["Lower its baseline, or its commitment at the next renewal, by ", ["spare_slots"], " slots."]) }}
from spare
left join idle_costs using (resource_id)
where place = 1
