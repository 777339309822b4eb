-- One row per piece of advice that was acted on, with what it has saved a month: the fall in its
-- members' cost, times the share of that cost which leaves the bill.
{{ ca_build_as("table") }}

with
    sides as (
        select
            action_key,
            week_number >= 0 as is_after,
            count(*) as week_count,
            sum(daily_cost * day_count) / sum(day_count) as mean_cost,
            var_samp(daily_cost) as variance
        from {{ ref("int_cost_attribution__acted_weeks") }}
        group by 1, 2
    ),

    -- A side with only one week is taken to vary as the other does.
    sides_with_variance as (
        select
            *,
            coalesce(variance, max(variance) over (partition by action_key))
            / week_count as squared_error
        from sides
    ),

    changes as (
        select
            action_key,
            max(case when not is_after then mean_cost end)
            - max(case when is_after then mean_cost end) as daily_fall,
            max(case when is_after then week_count end) as weeks_after,
            sqrt(sum(squared_error)) as standard_error
        from sides_with_variance
        group by action_key
    ),

    falls as (
        select *, 30 * daily_fall * coalesce(bill_share, 1) as monthly_fall
        from {{ ref("cost_attribution__archive_advice") }}
        inner join changes using (action_key)
    ),

    savings as (
        select
            *,
            {{ ca_date_number("acted_on") }} as acted_day,
            case
                when abs(daily_fall) > 3 * standard_error + 0.0001
                then monthly_fall
                -- A removed model's cost has ended, however uneven its weeks were, as a month-end
                -- model's are. But a few bad days must not pass for a larger saving.
                when method = 'unread' and monthly_fall <= 1.25 * predicted_saving
                then monthly_fall
            end as saving
        from falls
    ),

    -- Work that goes takes its idle time with it. A shorter auto-suspend cannot claim that too, for
    -- the part of its own weeks in which it fell.
    claims as (
        select
            idle.action_key,
            sum(
                others.saving
                * (1 - 1 / others.bill_share)
                * (
                    least(
                        1,
                        greatest(
                            0,
                            1
                            - (others.acted_day - idle.acted_day)
                            / nullif(7.0 * idle.weeks_after, 0)
                        )
                    )
                    - least(1, greatest(0, (idle.acted_day - others.acted_day) / 28.0))
                )
            ) as claimed_saving
        from savings as idle
        inner join savings as others on idle.resource_name = others.resource_name
        where idle.method = 'auto_suspend' and others.bill_share > 1
        group by idle.action_key
    )

select
    kind,
    savings.node_id,
    nodes.node_name,
    resource_name,
    job,
    asset_id,
    pattern_id,
    team,
    first_listed_on,
    acted_on,
    {{ ca_as_money("predicted_saving") }} as predicted_saving,
    is_upper_bound,
    {{ ca_as_money("saving - coalesce(claimed_saving, 0)") }} as realized_saving,
    includes_other_teams,
    {{ ca_currency_literal() }} as currency,
    savings.action_key
from savings
left join claims on savings.action_key = claims.action_key
left join {{ ref("cost_attribution__archive_nodes") }} as nodes on savings.node_id = nodes.node_id
