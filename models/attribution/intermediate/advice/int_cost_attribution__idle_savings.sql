-- One row per warehouse that a shorter auto-suspend would bill less, or pool with slots that are
-- never used.
{{ ca_build_as("view") }}

{% set period = ca_advice_period() %}
{% set slots, slot_step = 1000000000, 50 %}

with
    warehouses as (
        select
            resource_id,
            max(resource_name) as resource_name,
            max(suspend_minutes) as suspend_minutes,
            max(shortest_minutes) as shortest_minutes,
            count(case when never_suspends then 1 end) > 0 as never_suspends,
            sum(avoidable_ms * cost_per_ms) as saving,
            cast(round(sum(avoidable_ms) / {{ ca_hours_ms(1) }}) as bigint) as avoidable_hours
        from {{ ref("int_cost_attribution__warehouse_hours") }}
        where
            suspend_minutes > shortest_minutes and misfit <= {{ ca_advice_limits().largest_misfit }}
        group by resource_id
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
            count(*) as hours,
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
            hours,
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
        group by resource_id, sku, hours, busiest_slots
        having least(min(fixed_nanos), max(spare_nanos)) >= {{ slots * slot_step }}
    )

select
    resource_id,
    resource_name,
    saving,
    false as is_upper_bound,
    {{ ca_sentence([
        ["case when never_suspends then 'It never suspends' else " ~ ca_sentence(["Its bill shows that it suspends after about ", ["suspend_minutes"], " min"]) ~ " end"],
        ". With ", ["shortest_minutes"], " min, the same queries would have kept it up for ", ["avoidable_hours"], " fewer hours.",
    ]) }}
    as evidence,
    {{ ca_suspend_advice("resource_name", "shortest_minutes") }} as advice
from warehouses

union all

-- A peak within an hour may need the slots, and autoscaling would then bill for them.
select
    resource_id,
    resource_name,
    spare_slots * hours * price,
    true,
    {{ ca_sentence(["Its busiest hour used ", ["busiest_slots"], " slots on average, so ", ["spare_slots"], " of ", ["sku"], " were never needed."]) }},
    {{ ca_sentence(["Lower its baseline, or its commitment at the next renewal, by ", ["spare_slots"], " slots."]) }}
from spare
where place = 1
