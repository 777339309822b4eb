{#
    A run has no team. A team's runs are those that built one of its nodes, at what those nodes took,
    and those of its jobs that failed before they could.
#}
select
    invocation_id, job, env, command, selector, git_sha, pull_request, run_url, status, error_code, is_provisional, started_at, ended_at,
    {% if teams %}
        case when team_run is null then 0 else team_cost end as cost,
        case when team_run is null then 0 else team_queued_seconds end as queued_seconds,
        case when team_run is null then 0 else team_execution_seconds end as execution_seconds
    {% else %}
        cost, queued_seconds, execution_seconds
    {% endif %}
from {{ ca_mart('runs') }} as runs
{% if teams %}
    left join (
        select
            invocation_id as team_run, sum(cost) as team_cost,
            sum(queued_seconds) as team_queued_seconds, sum(execution_seconds) as team_execution_seconds
        from {{ ca_mart('node_runs') }}
        where {{ is_team }}
        group by invocation_id
    ) as team_runs on invocation_id = team_run
    left join ({% include 'report/_selected_jobs.sql' %}) as team_jobs on job = selected_job
{% endif %}
where started_at >= {{ start_at }} and started_at < {{ end_at }} and {{ is_project }} and {{ is_env }}
    {% if teams %} and (team_run is not null or (selected_job is not null and status != 'success')) {% endif %}
