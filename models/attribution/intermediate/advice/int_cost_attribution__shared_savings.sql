-- One row per action and day, with what it would take off the bill of what it shares: the freed
-- time in which nothing else keeps a warehouse up, and the autoscaled part of its slots.
{{ ca_build_as("table") }}
{% set so_far = "over (partition by resource_id order by moment_ms rows between unbounded preceding and current row)" %}

with
    moments as (
        select
            resource_id,
            case when change = 1 then from_ms else until_ms end as moment_ms,
            sum(change) as count_change,
            sum(change * block_id) as id_change
        from {{ ref("int_cost_attribution__blocks") }}
        cross join ({{ ca_literal_rows({"change": "bigint"}, [[1], [-1]]) }}) as signs
        group by 1, 2
    ),

    -- While one block is alone, the sum of the ids is its id.
    stretches as (
        select
            resource_id,
            moment_ms,
            lead(moment_ms) over (partition by resource_id order by moment_ms) as until_ms,
            sum(count_change) {{ so_far }} as block_count,
            sum(id_change) {{ so_far }} as block_id
        from moments
    ),

    freed_stretches as (
        select
            action_key,
            usage_date,
            resource_id,
            greatest(moment_ms, freed_from_ms) as from_ms,
            until_ms
        from {{ ref("int_cost_attribution__freed_times") }}
        inner join stretches using (resource_id, block_id)
        where block_count = 1 and freed_from_ms < until_ms
    ),

    freed_hours as ({{ ca_with_each_hour("freed_stretches") }}),

    slot_spans as (
        select
            actions.action_key,
            actions.usage_date,
            spans.resource_id,
            spans.slot_nanos * actions.fraction as slot_nanos,
            spans.started_ms as from_ms,
            greatest(spans.ended_ms, spans.started_ms + 1) as until_ms
        from {{ ref("int_cost_attribution__actions") }} as actions
        inner join
            {{ ref("int_cost_attribution__node_spans") }} as spans
            on actions.span_key = spans.span_key
        where spans.slot_nanos > 0
    ),

    slot_span_hours as ({{ ca_with_each_hour("slot_spans") }}),

    freed_slots as (
        select
            action_key,
            resource_id,
            hour_number,
            min(usage_date) as usage_date,
            sum(slot_nanos * {{ ca_ms_in_hour() }} / (until_ms - from_ms)) as freed_nanos
        from slot_span_hours
        group by action_key, resource_id, hour_number
    ),

    autoscaled_hours as (
        select
            resource_id,
            hour_number,
            sum(used_nanos) as used_nanos,
            sum(quantity_nanos - fixed_nanos) as scaled_nanos,
            sum((quantity_nanos - fixed_nanos) * cost_per_nano) as scaled_cost
        from {{ ref("int_cost_attribution__slot_hours") }}
        group by resource_id, hour_number
    ),

    savings as (
        select action_key, usage_date, {{ ca_ms_in_hour() }} * cost_per_ms as saving
        from freed_hours
        inner join
            {{ ref("int_cost_attribution__warehouse_hours") }} using (resource_id, hour_number)

        union all

        select
            action_key,
            usage_date,
            scaled_cost * least(1, freed_nanos / least(scaled_nanos, used_nanos))
        from freed_slots
        inner join autoscaled_hours using (resource_id, hour_number)
        where scaled_nanos > 0 and used_nanos > 0
    )

select action_key, usage_date, sum(saving) as shared_saving
from savings
group by action_key, usage_date
