-- One row per job and environment, with its last run and when the next is expected.
{{ ca_build_as("table") }}
{% set day_ms = ca_hours_ms(24) %}
{% set job = "partition by job, env_key" %}
{% set in_order = job ~ " order by started_ms, run_number" %}

with
    job_runs as (
        select
            *,
            started_ms - lag(started_ms) over ({{ in_order }}) as since_last_ms,
            started_ms - lag(started_ms, 2) over ({{ in_order }}) as since_last_but_one_ms,
            lag(status) over ({{ in_order }}) as previous_status,
            max(run_number) over ({{ job }}) as run_count,
            max(case when status = 'success' then run_number end) over ({{ job }}) as last_success,
            mod(started_ms, {{ day_ms }}) as time_of_day
        from {{ ref("int_cost_attribution__job_runs") }}
    ),

    latest as (
        select
            job,
            env_key,
            {% for column in [
                "env", "invocation_id", "started_ms", "status", "selector", "git_sha", "run_url",
            ] %}
                max(case when run_number = run_count then {{ column }} end) as {{ column }},
            {% endfor %}
            max(case when run_number = last_success then started_ms end) as success_started_ms,
            max(case when run_number = last_success then ended_ms end) as success_ended_ms
        from job_runs
        group by job, env_key
    ),

    -- What a person, a commit or a failure set off says nothing of the schedule.
    {% set by_time = job ~ " order by time_of_day, run_number" %}
    unprompted as (
        select
            job,
            env_key,
            run_number,
            started_ms,
            case
                when
                    time_of_day - lag(time_of_day) over ({{ by_time }}) <= {{ ca_hours_ms(1) // 2 }}
                    or lead(time_of_day) over ({{ by_time }}) - time_of_day
                    <= {{ ca_hours_ms(1) // 2 }}
                then 1
                else 0
            end as at_usual_time
        from job_runs
        where
            lower(coalesce(triggered_by, ''))
            not in ('manual', 'backfill', 'push', 'web', 'workflow_dispatch')
            and lower(coalesce(triggered_by, '')) not like '%request%'
            and coalesce(command, '') != 'retry'
            and not coalesce(
                previous_status != 'success' and since_last_ms * 3 < since_last_but_one_ms, false
            )
    ),

    habits as (
        select
            *,
            sum(at_usual_time) over ({{ job }}) * 4 >= count(*) over ({{ job }}) * 3 as keeps_times
        from unprompted
    ),

    -- Nor does a stray start of a job that otherwise keeps to its times of day.
    starts as (
        select
            job,
            env_key,
            run_number,
            started_ms,
            started_ms - lag(started_ms) over ({{ in_order }}) as gap_before,
            lead(started_ms) over ({{ in_order }}) - started_ms as gap_after,
            row_number() over ({{ job }} order by started_ms desc, run_number desc) as recency
        from habits
        where at_usual_time = 1 or not keeps_times
    ),

    compared as (
        select
            *,
            max(started_ms) over ({{ job }}) as last_ms,
            max(case when recency = 1 then gap_before end) over ({{ job }}) as last_gap,
            case
                {% for back in range(1, 8) %}
                    when
                        abs(gap_before - lag(gap_before, {{ back }}) over ({{ in_order }})) * 10
                        <= gap_before
                    then 1
                {% endfor %}
                when lag(gap_before) over ({{ in_order }}) is not null
                then 0
            end as repeats_a_gap
        from starts
    ),

    -- A job has a rhythm if two in three of its latest gaps repeat an earlier one.
    measured as (
        select
            *,
            sum(case when recency <= 12 then repeats_a_gap * 3 - 2 end) over ({{ job }})
            >= 0 as has_rhythm,
            max(case when recency <= 12 then gap_before end) over ({{ job }}) as longest_gap,
            abs(gap_before - last_gap) * 10 <= last_gap as has_same_lead_up,
            cast(round((last_ms - started_ms) / {{ day_ms }}) as bigint) as days_back,
            -- Wide enough for a change of the clocks, and too narrow for a neighboring start.
            least(
                {{ ca_hours_ms(3) }}, gap_after, last_gap, coalesce(gap_before, gap_after)
            ) as slot_ms
        from compared
    ),

    placed as (
        select
            *,
            days_back > 0
            and abs(last_ms - started_ms - days_back * {{ day_ms }}) * 2 < slot_ms as has_same_time
        from measured
        where has_rhythm and gap_after is not null
    ),

    -- The next start is foretold by what followed the earlier starts that are most like the last.
    precedents as (
        select
            *,
            case
                when has_same_time and mod(days_back, 7) = 0 and has_same_lead_up
                then 1
                when has_same_time and has_same_lead_up
                then 2
                when has_same_lead_up
                then 3
                when has_same_time and mod(days_back, 7) = 0
                then 4
                when has_same_time
                then 5
                else 6
            end as unlikeness,
            gap_after + case
                when has_same_time then started_ms + days_back * {{ day_ms }} else last_ms
            end as foretold_ms
        from placed
    ),

    ranked as (
        select
            *,
            min(unlikeness) over ({{ job }}) as least_unlikeness,
            row_number() over ({{ job }} order by unlikeness, recency) as closeness
        from precedents
    ),

    votes as (
        select
            *,
            count(*) over ({{ job }}) as vote_count,
            row_number() over ({{ job }} order by foretold_ms desc, recency) as lateness
        from ranked
        where unlikeness = least_unlikeness and closeness <= 3
    ),

    -- The middle of three, or the later of two.
    forecasts as (
        select
            *,
            greatest(
                {{ ca_hours_ms(1) // 4 }}, {{ ca_whole_quotient("gap_after", 10) }}
            ) as grace_ms
        from votes
        where lateness = case when vote_count = 3 then 2 else 1 end
    ),

    -- A stray start stands in for the one that was due, as when the clocks change.
    expected as (
        select
            latest.*,
            forecasts.grace_ms,
            case
                when
                    latest.started_ms
                    > greatest(forecasts.last_ms, forecasts.foretold_ms - forecasts.grace_ms)
                then latest.started_ms + forecasts.longest_gap
                else forecasts.foretold_ms
            end as expected_ms
        from latest
        left join forecasts on latest.job = forecasts.job and latest.env_key = forecasts.env_key
    )

select
    job,
    env,
    invocation_id as last_invocation_id,
    {{ ca_from_epoch_ms("started_ms") }} as last_started_at,
    {{ ca_as_seconds(ca_clock_ms() ~ " - started_ms") }} as seconds_since_last_run,
    status as last_status,
    {{ ca_from_epoch_ms("success_started_ms") }} as last_success_at,
    {{ ca_as_seconds("success_ended_ms - success_started_ms") }} as last_success_seconds,
    selector,
    git_sha,
    run_url,
    {{ ca_from_epoch_ms("expected_ms") }} as next_expected_at,
    coalesce(expected_ms + grace_ms < {{ ca_settled_until_ms("history") }}, false) as is_overdue,
    {{ ca_timestamp_literal(ca_clock_ms()) }} as checked_at
from expected
