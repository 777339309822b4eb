{# The SQL of the report's Changes and Jobs. #}

{# The mart has periods of its own, and no project or environment. #}
{% macro ca_report_cost_changes_sql(scope) %}
    select node_id, node_name, team, driver, amount, before_first_date, before_last_date, after_first_date, after_last_date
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
{% endmacro %}


{# A run has no team, so a team's runs are those that built one of its nodes. #}
{% macro ca_report_selected_runs(scope) %}
    select *
    from {{ cost_attribution.ca_mart('runs') }}
    where
        {{ cost_attribution.ca_report_during(scope, 'started_at') }}
        and {{ cost_attribution.ca_report_filters(scope, ['project_name', 'env']) }}
        {% if 'team' in scope.filters %}
            and invocation_id in (
                select invocation_id from {{ cost_attribution.ca_mart('node_runs') }} where {{ cost_attribution.ca_report_filters(scope, ['team']) }}
            )
        {% endif %}
{% endmacro %}


{% macro ca_report_job_totals_sql(scope) %}
    with selected as ({{ cost_attribution.ca_report_selected_runs(scope) }})

    select job, env, count(*) as runs, count(case when status != 'success' then 1 end) as failures, sum(cost) as amount
    from selected
    group by job, env
{% endmacro %}


{# Every job gets its latest run before any gets a second. ca_report_data() reads the first column. #}
{% macro ca_report_runs_sql(scope) %}
    with
        selected as ({{ cost_attribution.ca_report_selected_runs(scope) }}),

        ranked as (
            select *, row_number() over (partition by job, env order by started_at desc, invocation_id) as place
            from selected
        )

    select
        invocation_id, job, env, command, selector, git_sha, run_url, status, error_code,
        queued_seconds, execution_seconds, cost as amount, is_provisional,
        {{ cost_attribution.ca_to_epoch_ms('started_at') }} as started_ms,
        {{ cost_attribution.ca_to_epoch_ms('ended_at') }} as ended_ms
    from ranked
    where place <= {{ scope.limits.runs_per_job }}
    order by place, started_ms desc, invocation_id
    limit {{ scope.limits.runs }}
{% endmacro %}


{# Likewise for each run's nodes: those that failed, then the most expensive. #}
{% macro ca_report_node_runs_sql(scope, invocation_ids) %}
    with
        ranked as (
            select
                *,
                row_number() over (
                    partition by invocation_id
                    order by case when status = 'success' then 1 else 0 end, cost desc nulls last, execution_seconds desc, node_id
                ) as place
            from {{ cost_attribution.ca_mart('node_runs') }}
            where
                {{ cost_attribution.ca_report_one_of('invocation_id', invocation_ids) }}
                and {{ cost_attribution.ca_report_filters(scope, ['team']) }}
        ),

        catalog_links as (select node_id as linked_id, relation_url from {{ cost_attribution.ca_mart('nodes') }})

    select
        invocation_id, node_id, node_name, relation_url, status, error_code, build_reason,
        queued_seconds, execution_seconds, cost as amount
    from ranked
    left join catalog_links on ranked.node_id = catalog_links.linked_id
    where place <= {{ scope.limits.nodes_per_run }}
    order by place, invocation_id
    limit {{ scope.limits.node_runs }}
{% endmacro %}
