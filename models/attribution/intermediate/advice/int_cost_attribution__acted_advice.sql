-- One row per piece of advice on record that history shows was acted on, with the day: the one from
-- which its symptom has fallen furthest below what the same weekdays had before.
{% set from_now_on = "over (partition by action_key order by day_number rows between current row and unbounded following)" %}
{% set same_weekday = "over (partition by action_key, mod(day_number, 7))" %}

with
    records as (
        select * from {{ ca_last_run("cost_attribution__archive_advice") }} as stored_advice
    ),

    days as (
        select
            *,
            coalesce(
                avg(case when day_number < watched_from then symptom end) {{ same_weekday }}, 0
            ) as usual_symptom,
            avg(
                case
                    when day_number >= watched_from then null when symptom > 0 then 1.0 else 0.0
                end
            ) {{ same_weekday }} as usual_chance,
            -- Some symptoms must end, and the others only shrink.
            case
                when method in ('unread', 'failures', 'full_refreshes', 'incremental')
                then 0.1
                when method in ('heavy_tests', 'abandoned')
                then 0.5
                else 0.8
            end as limit_share
        from {{ ref("int_cost_attribution__advice_symptoms") }}
    ),

    days_with_shortfall as (
        select
            action_key,
            method,
            day_number,
            sum(limit_share * usual_symptom - symptom) {{ from_now_on }} as shortfall,
            sum(usual_chance) {{ from_now_on }} as expected_days,
            count(*) {{ from_now_on }} as later_days,
            sum(build_count) {{ from_now_on }} as later_builds
        from days
        where day_number >= watched_from
    ),

    days_in_order as (
        select
            *,
            row_number() over (
                partition by action_key order by round(shortfall, 6) desc, day_number
            ) as shortfall_rank
        from days_with_shortfall
    ),

    suspends as (
        select resource_id, max(latest_minutes) as latest_minutes
        from {{ ref("int_cost_attribution__warehouse_hours") }}
        group by resource_id
    ),

    acted_days as (
        select days_in_order.action_key, days_in_order.day_number
        from days_in_order
        inner join records on days_in_order.action_key = records.action_key
        left join suspends on records.member_ids = suspends.resource_id
        where
            shortfall_rank = 1
            and shortfall > 0
            and later_days >= {{ ca_advice_limits().fewest_days }}
            and round(expected_days, 6) >= 4
            -- A model that is gone was not improved, and a warehouse that is less used was not
            -- tuned.
            and (
                later_builds > 0
                or records.kind
                in ('unread', 'built_too_often', 'idle', 'abandoned_storage', 'frequent_query')
            )
            and (
                records.method != 'auto_suspend'
                or suspends.latest_minutes < records.suspend_minutes
            )

        union all

        select
            records.action_key,
            {{ ca_date_number("min(" ~ ca_utc_date("changes.changed_at") ~ ")") }}
        from records
        inner join
            {{ ref("cost_attribution__code_changes") }} as changes
            on records.node_id = changes.node_id
        where
            records.method = 'regression'
            and changes.verdict in ('cheaper', 'more_expensive')
            and {{ ca_utc_date("changes.changed_at") }} >= records.first_listed_on
            and coalesce(changes.env, '')
            in (select env from {{ ref("int_cost_attribution__serving_envs") }})
        group by records.action_key
    )

-- What happens after advice has left the list is not its doing.
select action_key, {{ ca_numbered_date("day_number") }} as acted_on
from acted_days
inner join records using (action_key)
where coalesce(day_number <= {{ ca_date_number("delisted_on") }}, true)
