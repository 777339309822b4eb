-- One row per action, with what it would save in a usual month and what the ledger gives to the
-- same work. The costliest days count as no more than the next one, so one backfill is no habit.
{% set period = ca_advice_period() %}
{% set day_ms = ca_hours_ms(24) %}

with
    actions as (select * from {{ ref("int_cost_attribution__actions") }}),

    own_days as (
        select
            actions.action_key,
            actions.usage_date,
            coalesce(
                sum(
                    coalesce(
                        spans.cost * actions.fraction, actions.direct_cost, actions.shared_cost
                    )
                ),
                0
            ) as cost,
            coalesce(
                sum(coalesce(spans.own_cost * actions.fraction, actions.direct_cost)), 0
            ) as own_cost,
            max(actions.method) as method,
            min(actions.since_ms) as since_ms,
            count(
                case when lower(spans.triggered_by) like 'schedule%' then 1 end
            ) as scheduled_count,
            -- Slot time that is only estimated may be paid for anyway.
            count(
                case
                    when not (actions.is_upper_bound or coalesce(spans.is_estimated, false)) then 1
                end
            ) as certain_count,
            coalesce(
                sum(
                    case
                        when actions.is_upper_bound or spans.is_estimated
                        then spans.cost * actions.fraction
                    end
                ),
                0
            ) as uncertain_cost,
            count(
                case
                    when
                        coalesce(
                            spans.has_unpriced_usage,
                            coalesce(actions.direct_cost, actions.shared_cost) is null
                        )
                    then 1
                end
            ) as unpriced_count
        from actions
        left join
            {{ ref("int_cost_attribution__node_spans") }} as spans
            on actions.span_key = spans.span_key
        group by actions.action_key, actions.usage_date
    ),

    days as (
        select
            *,
            own_cost + coalesce(shared_saving, 0) as saving,
            row_number() over (partition by action_key order by cost desc, usage_date) as cost_rank,
            count(*) over (partition by action_key) as day_count
        from own_days
        left join {{ ref("int_cost_attribution__shared_savings") }} using (action_key, usage_date)
    ),

    -- A weekly job has four such days, and so stays whole. So does a scheduled monthly one.
    days_with_limit as (
        select
            *,
            coalesce(
                max(case when cost_rank = least(3, greatest(2, day_count - 1)) then cost end) over (
                    partition by action_key
                ),
                case when scheduled_count > 0 then cost else 0 end
            ) as usual_cost
        from days
    ),

    weighted_days as (
        select *, case when cost > 2 * usual_cost then usual_cost / cost else 1 end as weight
        from days_with_limit
    ),

    totals as (
        select
            action_key,
            sum(saving * weight) as saving,
            sum(cost * weight) as attributed_cost,
            min(since_ms) as since_ms,
            -- Most of a small job's saving can be idle time, which goes however its models are
            -- built.
            sum(uncertain_cost * weight) * 3 > sum(saving * weight)
            or (sum(certain_count) = 0 and max(method) != 'between_reads') as is_upper_bound,
            sum(unpriced_count) > 0 as has_unpriced_usage
        from weighted_days
        group by action_key
    )

    {% set days_held = "least(days, coalesce(" ~ ca_as_type(ca_date_to_ms(ca_add_days(period[1], 1)) ~ " - since_ms", "double") ~ " / " ~ day_ms ~ ", days))" %}
select
    action_key,
    case when is_upper_bound then greatest(saving, attributed_cost) else saving end
    * 30
    / greatest(1, {{ days_held }}) as saving,
    attributed_cost * 30 / greatest(1, {{ days_held }}) as attributed_cost,
    saving / nullif(attributed_cost, 0) as bill_share,
    since_ms,
    is_upper_bound,
    has_unpriced_usage
from totals
cross join {{ ref("int_cost_attribution__advice_days") }} as period
