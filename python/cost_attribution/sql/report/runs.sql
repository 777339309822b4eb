{# Every job gets its latest run before any gets a second, and no run that failed is cut. #}
{% include 'report/_scope.sql' %}
with
    selected as ({% include 'report/_selected_runs.sql' %}),

    ranked as (
        select *, row_number() over (partition by job, env order by started_at desc, invocation_id) as place
        from selected
    ),

    queued as (select *, row_number() over (order by place, started_at desc, invocation_id) as turn from ranked)

select
    invocation_id, job, env, command, selector, git_sha, pull_request, run_url, status, error_code,
    queued_seconds, execution_seconds, cost as amount, is_provisional, place,
    {{ ca_to_epoch_ms('started_at') }} as started_ms,
    {{ ca_to_epoch_ms('ended_at') }} as ended_ms
from queued
where status != 'success' or (place <= {{ given.limits.runs_per_job }} and turn <= {{ given.limits.runs }})
order by turn
