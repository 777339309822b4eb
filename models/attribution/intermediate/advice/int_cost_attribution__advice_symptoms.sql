-- One row per piece of advice on record and day, with how much there was of what it would end: the
-- builds, failures, queries, time or cost. The days start four weeks before `watched_from`.
{% set last_day = ca_date_to_day(ca_advice_period()[1]) %}
{% set first_day = last_day - ca_advice_limits().quarter_days %}
{% set days = ca_advice_limits().days %}

with
    records as (
        select *, greatest({{ ca_date_number("first_listed_on") }}, {{ first_day }}) as watched_from
        from {{ ca_last_run("cost_attribution__archive_advice") }} as stored_advice
        where
            method != 'regression'
            and coalesce({{ ca_date_number("delisted_on") }} >= {{ first_day }}, true)
    ),

    members as ({{ ca_with_each_item("records", "member_ids", "member_id") }}),

    builds as (
        select
            owners.node_id as member_id,
            {{ ca_date_number("spans.usage_date") }} as day_number,
            spans.job as build_job,
            owners.materialization,
            spans.is_full_refresh,
            spans.last_failed_ms >= coalesce(spans.last_worked_ms, 0) as has_failed,
            spans.ended_ms - spans.started_ms as span_ms
        from {{ ref("int_cost_attribution__busy_spans") }} as spans
        inner join
            {{ ref("int_cost_attribution__owners") }} as owners on {{ ca_is_owner_of("spans") }}
        where
            spans.usage_date >= {{ ca_day_literal(first_day - days) }}
            and coalesce(owners.env, '')
            in (select env from {{ ref("int_cost_attribution__serving_envs") }})
    ),

    symptoms as (
        select
            action_key,
            day_number,
            count(*) as build_count,
            sum(
                case
                    when method = 'failures'
                    then case when has_failed then 1 else 0 end
                    when method = 'full_refreshes'
                    then case when is_full_refresh then 1 else 0 end
                    when method = 'incremental'
                    then case when materialization = 'table' then 1 else 0 end
                    when method = 'heavy_tests'
                    then span_ms
                    when job is null or job = build_job
                    then 1
                    else 0
                end
            ) as symptom
        from members
        inner join builds using (member_id)
        group by action_key, day_number

        union all

        select action_key, day_number, 0, sum(member_cost)
        from members
        inner join {{ ref("int_cost_attribution__member_costs") }} using (member_id)
        where kind in ('idle', 'abandoned_storage') and day_number >= {{ first_day - days }}
        group by action_key, day_number

        union all

        select action_key, {{ ca_date_number("usage_date") }}, 0, sum(query_count)
        from members
        inner join {{ ref("int_cost_attribution__series_hours") }} on member_id = series_id
        where usage_date >= {{ ca_day_literal(first_day - days) }}
        group by 1, 2
    ),

    watched as (
        select
            action_key,
            method,
            watched_from,
            -- History may start later, and so may what the advice is about.
            greatest(
                watched_from - {{ days }},
                first_symptom_day,
                coalesce({{ ca_day_number("since_ms") }} + 1, 0)
            ) as first_day
        from records
        inner join
            (
                select action_key, min(day_number) as first_symptom_day
                from symptoms
                group by action_key
            ) as firsts using (action_key)
    ),

    calendar as ({{ ca_with_each_number("watched", "first_day", last_day, "day_number") }})

select
    action_key,
    method,
    watched_from,
    day_number,
    coalesce(build_count, 0) as build_count,
    {{ ca_as_type("coalesce(symptom, 0)", "double") }} as symptom
from calendar
left join symptoms using (action_key, day_number)
