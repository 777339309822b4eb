-- Running a job, or building one model of a job, only in the slots that are of use.
{{ ca_build_as("table") }}
{% set schedule = "job_key, model_id, method" %}

with
    slots as (select * from {{ ref("int_cost_attribution__schedules") }}),

    builds as (select * from {{ ref("int_cost_attribution__scheduled_builds") }}),

    listed_slots as (
        select
            *,
            case
                when is_kept then concat(',', lpad({{ ca_as_type("hour_of_day", "text") }}, 2, '0'))
            end as listed_hour,
            case
                when is_kept then concat(',', {{ ca_as_type("weekday", "text") }})
            end as listed_weekday,
            case
                when is_kept
                then concat(',', lpad({{ ca_as_type("first_minute", "text") }}, 2, '0'))
            end as listed_minute
        from
            (
                select
                    *,
                    min(minute_of_hour) over (
                        partition by {{ schedule }}, run_in_hour, is_kept
                    ) as first_minute
                from slots
            ) as slots_with_minute
    ),

    schedules as (
        select
            {{ schedule }},
            count(*) as slot_count,
            count(listed_hour) as kept_count,
            max(seen_days) as seen_days,
            nullif(substr({{ ca_joined_texts("listed_minute") }}, 2), '') as minutes,
            nullif(substr({{ ca_joined_texts("listed_hour") }}, 2), '') as hours,
            nullif(substr({{ ca_joined_texts("listed_weekday") }}, 2), '0,1,2,3,4,5,6') as weekdays
        from listed_slots
        group by {{ schedule }}
        having
            count(listed_hour) * 3 <= count(*) * 2
            -- One cron line must be able to say it, and something must still build each table.
            and (
                model_id != ''
                or max(case when is_kept then minute_of_hour - first_minute end) <= 10
            )
            and (job_key != '' or count(listed_hour) > 0)
    ),

    members as (
        select *, '' as model_id
        from builds
        union all
        select *, coalesce(tested_id, node_id)
        from builds
    ),

    removed_builds as (
        select
            {{ schedule }},
            node_id,
            build_key,
            minutes,
            hours,
            weekdays,
            slot_count,
            kept_count,
            schedules.seen_days,
            case when tested_id is null then node_id end as built_id,
            case when tested_id is null then node_name end as built_name,
            -- An incremental model's other builds would have more to do.
            method = 'between_reads'
            and coalesce(materialization, '') = 'incremental' as is_upper_bound
        from schedules
        inner join slots using ({{ schedule }})
        inner join members using (job_key, model_id, weekday, hour_of_day, run_in_hour)
        where not is_kept
    ),

    actions as (
        select
            *,
            min(built_id) over (partition by {{ schedule }}) as first_id,
            max(built_id) over (partition by {{ schedule }}) as last_id,
            max(built_name) over (partition by {{ schedule }}) as model_name,
            count(case when model_id = '' then 1 end) over (partition by job_key)
            > 0 as has_job_action
        from removed_builds
    )

select
    method,
    case when model_id != '' then model_id when first_id = last_id then first_id end as node_id,
    nullif(job_key, '') as job,
    spans.node_id as member_id,
    spans.span_key,
    spans.usage_date,
    is_upper_bound,
    {{ ca_sentence([
        ["case when kept_count = 0 then 'None' else " ~ ca_sentence(["Only ", ["kept_count"]]) ~ " end"], " of its ", ["slot_count"],
        ["case when model_id = '' then ' runs' else ' builds' end"], " a week", ["case when model_id != '' then ' in ' || nullif(job_key, '') end"], " are needed ",
        ["case when method = 'between_reads' then " ~ ca_sentence(["for every read in ", ["least(seen_days, " ~ ca_advice_limits().year_days ~ ")"], " days to find data as fresh as it did. ", [ca_unseen_reads("seen_days")]])
        ~ " else 'to follow every change of its inputs. First check that it does not depend on the time of day.' end"],
    ]) }}
    as evidence,
    case
        when model_id = ''
        then
            {{ ca_sentence([
            "Run the job ", ["job_key"],
            ["case when weekdays is null and length(hours) + length(minutes) = 4 then concat(' once a day, at ', hours, ':', minutes, ',') end"],
            " on the cron line `", ["substr(replace(concat(',', minutes), ',0', ','), 2)"], " ", ["substr(replace(concat(',', hours), ',0', ','), 2)"],
            " * * ", ["coalesce(weekdays, '*')"], "` (UTC).",
        ]) }}
        when hours is null
        then
            {{ ca_sentence(["Pass `--exclude ", ["model_name"], "` to the job ", ["job_key"], "."]) }}
        else
            {{ ca_sentence([
            "Keep only the builds of ", ["model_name"], ["' in the job ' || nullif(job_key, '')"], " whose runs start in the hours ", ["hours"], " UTC",
            ["' on the weekdays ' || weekdays || ' (0 is Sunday)'"], ", and pass `--exclude ", ["model_name"], "` to the others.",
        ]) }}
    end as advice
from actions
inner join
    {{ ref("int_cost_attribution__node_spans") }} as spans
    on actions.node_id = spans.node_id
    and actions.build_key = spans.build_key
where model_id = '' or not has_job_action
