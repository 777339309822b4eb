{# The SQL of the report's Changes and Jobs. #}

{# The mart has periods of its own, and no project or environment. #}
{% macro ca_report_cost_changes_sql(scope) %}
    select node_id, node_name, team, tool, driver, amount, before_first_date, before_last_date, after_first_date, after_last_date
    from {{ cost_attribution.ca_mart('cost_changes') }}
    where {{ cost_attribution.ca_report_filters(scope, ['team']) }}
{% endmacro %}


{% macro ca_report_code_changes_sql(scope) %}
    select
        node_id, node_name, team, env, git_sha, verdict, runs_before, runs_after,
        cost_per_run_before, cost_per_run_after, change_low, change_high, monthly_effect,
        {{ cost_attribution.ca_to_epoch_ms('changed_at') }} as changed_ms
    from {{ cost_attribution.ca_mart('code_changes') }}
    where {{ cost_attribution.ca_report_during(scope, 'changed_at') }} and {{ cost_attribution.ca_report_filters(scope, ['team', 'env']) }}
{% endmacro %}


{% macro ca_report_jobs_sql(scope) %}
    select
        job, env, last_status, seconds_since_last_run, last_success_seconds, selector, git_sha, is_overdue,
        {{ cost_attribution.ca_to_epoch_ms('next_expected_at') }} as next_expected_ms,
        {{ cost_attribution.ca_to_epoch_ms('checked_at') }} as checked_ms
    from {{ cost_attribution.ca_mart('jobs') }}
    where {{ cost_attribution.ca_report_filters(scope, ['env']) }}
        {% if scope.filters.keys() | reject('eq', 'env') | list %}
        and job in ({{ cost_attribution.ca_report_selected_jobs(scope) }})
        {% endif %}
{% endmacro %}


{# A job is the selection's if it has lately built one of its nodes, even before the period. #}
{% macro ca_report_selected_jobs(scope) %}
    select job from {{ cost_attribution.ca_model_relation('int_cost_attribution__recent_node_runs') }} where {{ cost_attribution.ca_report_filters(scope) }}
{% endmacro %}


{# A run has no team. A team's runs are those that built one of its nodes, at what those nodes took,
   and those of its jobs that failed before they could. #}
{% macro ca_report_selected_runs(scope) %}
    {% set amounts = ['cost', 'queued_seconds', 'execution_seconds'] %}
    select
        invocation_id, job, env, command, selector, git_sha, run_url, status, error_code, is_provisional, started_at, ended_at
        {%- for amount in amounts %},
        {{ 'case when team_run is null then 0 else team_' ~ amount ~ ' end as ' if 'team' in scope.filters }}{{ amount }}
        {%- endfor %}
    from {{ cost_attribution.ca_mart('runs') }} as runs
    {% if 'team' in scope.filters %}
    left join (
        select invocation_id as team_run{% for amount in amounts %}, sum({{ amount }}) as team_{{ amount }}{% endfor %}
        from {{ cost_attribution.ca_mart('node_runs') }}
        where {{ cost_attribution.ca_report_filters(scope, ['team']) }}
        group by invocation_id
    ) as team_runs on invocation_id = team_run
    left join (select distinct job as team_job from ({{ cost_attribution.ca_report_selected_jobs(scope) }}) as built) as team_jobs on job = team_job
    {% endif %}
    where {{ cost_attribution.ca_report_during(scope, 'started_at') }} and {{ cost_attribution.ca_report_filters(scope, ['project_name', 'env']) }}
        {% if 'team' in scope.filters %}and (team_run is not null or (team_job is not null and status != 'success')){% endif %}
{% endmacro %}


{% macro ca_report_job_totals_sql(scope) %}
    with selected as ({{ cost_attribution.ca_report_selected_runs(scope) }})

    select job, env, count(*) as runs, count(case when status != 'success' then 1 end) as failures, sum(cost) as amount
    from selected
    group by job, env
{% endmacro %}


{# Every job gets its latest run before any gets a second, and no run that failed is cut.
   ca_report_data() reads the first column. #}
{% macro ca_report_runs_sql(scope) %}
    with
        selected as ({{ cost_attribution.ca_report_selected_runs(scope) }}),

        ranked as (
            select *, row_number() over (partition by job, env order by started_at desc, invocation_id) as place
            from selected
        ),

        queued as (select *, row_number() over (order by place, started_at desc, invocation_id) as turn from ranked)

    select
        invocation_id, job, env, command, selector, git_sha, run_url, status, error_code,
        queued_seconds, execution_seconds, cost as amount, is_provisional,
        {{ cost_attribution.ca_to_epoch_ms('started_at') }} as started_ms,
        {{ cost_attribution.ca_to_epoch_ms('ended_at') }} as ended_ms
    from queued
    where status != 'success' or (place <= {{ scope.limits.runs_per_job }} and turn <= {{ scope.limits.runs }})
    order by turn
{% endmacro %}


{# Each run's nodes: those that failed, then the most expensive. Another team's failed node has no figures. #}
{% macro ca_report_node_runs_sql(scope, invocation_ids) %}
    {% set is_own = 'coalesce(' ~ cost_attribution.ca_report_filters(scope, ['team']) ~ ', false)' %}
    with ranked as (
        select
            *,
            {{ is_own }} as is_own,
            row_number() over (
                partition by invocation_id
                order by case when status = 'success' then 1 else 0 end, cost desc nulls last, execution_seconds desc, node_id
            ) as place
        from {{ cost_attribution.ca_mart('node_runs') }}
        where {{ cost_attribution.ca_report_one_of('invocation_id', invocation_ids) }} and ({{ is_own }} or status in ('failed', 'cancelled'))
    )

    select
        invocation_id, node_id, node_name, status, error_code, build_reason, is_own,
        {%- for column in ['queued_seconds', 'execution_seconds'] %}
        case when is_own then {{ column }} end as {{ column }},
        {%- endfor %}
        case when is_own then cost end as amount
    from ranked
    where place <= {{ scope.limits.nodes_per_run }}
    order by place, invocation_id
    limit {{ scope.limits.node_runs }}
{% endmacro %}
