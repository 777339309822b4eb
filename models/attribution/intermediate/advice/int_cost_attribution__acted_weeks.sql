-- One row per piece of advice that was acted on and week around that day, with its members' cost a
-- day. Weeks -4 to -1 come before the day, and up to 13 whole weeks after it.
{{ ca_build_as("table") }}
{% set last_day = ca_date_to_day(ca_advice_period()[1]) %}

with
    records as (
        select *, {{ ca_date_number("acted_on") }} as acted_day
        from {{ ref("cost_attribution__archive_advice") }}
        where acted_on is not null
    ),

    members as ({{ ca_with_each_item("records", "member_ids", "member_id") }}),

    -- One change can follow two pieces of advice. A member then counts for the larger only.
    own_members as (
        select members.action_key, members.kind, members.member_id
        from members
        inner join members as rivals on members.member_id = rivals.member_id
        group by members.action_key, members.kind, members.member_id
        having
            count(
                case
                    when abs(members.acted_day - rivals.acted_day) > 7
                    then null
                    when members.predicted_saving < rivals.predicted_saving
                    then 1
                    when members.predicted_saving > rivals.predicted_saving
                    then null
                    when members.action_key < rivals.action_key
                    then 1
                end
            )
            = 0
    ),

    -- How a node is built changes only its builds for readers.
    costs as (
        select action_key, day_number, sum(member_cost) as cost
        from own_members
        inner join {{ ref("int_cost_attribution__member_costs") }} as member_costs using (member_id)
        left join
            {{ ref("int_cost_attribution__serving_envs") }} as serving_envs
            on member_costs.env = serving_envs.env
        where
            kind in ('unread', 'idle', 'abandoned_storage', 'frequent_query')
            or (serving_envs.env is not null and service != 'storage')
        group by action_key, day_number
    ),

    periods as (
        select
            action_key,
            acted_day,
            greatest(
                acted_day - 28, coalesce({{ ca_day_number("since_ms") }} + 1, 0), first_cost_day
            ) as first_day,
            acted_day
            + least(91, {{ last_day }} - acted_day - mod({{ last_day }} - acted_day, 7)) as last_day
        from records
        inner join
            (
                select action_key, min(day_number) as first_cost_day from costs group by action_key
            ) as firsts using (action_key)
    ),

    calendar as ({{ ca_with_each_number("periods", "first_day", "last_day", "day_number") }}),

    -- The day of the action itself is part old and part new.
    days as (
        select
            action_key,
            cast(
                floor(
                    (day_number - acted_day - case when day_number > acted_day then 1 else 0 end)
                    / 7.0
                ) as bigint
            ) as week_number,
            coalesce(cost, 0) as cost,
            row_number() over (
                partition by action_key, day_number > acted_day
                order by coalesce(cost, 0) desc, day_number
            ) as cost_rank
        from calendar
        left join costs using (action_key, day_number)
        where day_number != acted_day
    ),

    days_with_limit as (
        select
            *,
            max(case when cost_rank = 3 then cost end) over (
                partition by action_key, week_number >= 0
            ) as usual_cost
        from days
    )

-- As in an estimate, one backfill is no habit.
select
    action_key,
    week_number,
    count(*) as day_count,
    avg(
        case when cost > 2 * usual_cost and usual_cost > 0 then usual_cost else cost end
    ) as daily_cost
from days_with_limit
group by action_key, week_number
