-- One row per recent successful build of a node whose code has changed, numbered by that code's
-- version.
{{ ca_build_as("table") }}
{% set period = ca_recent_period() %}
{% set in_order = "partition by node_id, env_key order by started_ms, invocation_id" %}

with
    entries as (
        select *
        from {{ ref("int_cost_attribution__run_entries") }}
        where {{ ca_around_days(period) }}
    ),

    run_activity as (
        select *
        from {{ ref("int_cost_attribution__run_activity") }}
        where {{ ca_around_days(period) }}
    ),

    owners as (select * from {{ ref("int_cost_attribution__owners") }}),

    workload_hashes as (
        select workload_key, min(code_hash) as least_hash, max(code_hash) as greatest_hash
        from run_activity
        group by workload_key
    ),

    -- Most nodes have had only one version of their code, and need no further look.
    edited_nodes as (
        select owners.node_id
        from workload_hashes
        inner join owners on workload_hashes.workload_key = owners.workload_key
        group by owners.node_id
        having min(least_hash) != max(greatest_hash)
    ),

    invocations as (
        select
            invocation_id,
            {% for fact in ["command", "git_sha", "pull_request", "triggered_by", "run_url"] %}
                max({{ fact }}) as {{ fact }}{{ "," if not loop.last }}
            {% endfor %}
        from run_activity
        group by invocation_id
    ),

    node_runs as (
        select
            invocation_id,
            node_id,
            {% for column in ["node_kind", "node_name", "team", "env"] %}
                max(case when started_ms is not null then {{ column }} end) as {{ column }},
            {% endfor %}
            max(code_hash) as code_hash,
            min(started_ms) as started_ms,
            max(ended_ms) as ended_ms,
            max(last_worked_ms) as last_worked_ms,
            {{ ca_unresolved_failure("max(last_failure)", "max(last_retry_ms)") }} as failure,
            sum(full_refresh_count) as full_refresh_count,
            cast(sum(execution_ms) as bigint) as execution_ms,
            coalesce(sum(cost_at_latest_prices), 0) as known_cost,
            count(case when is_unpriced then 1 end) > 0 as has_unpriced_usage
        from entries
        where node_id in (select node_id from edited_nodes)
        group by invocation_id, node_id
    ),

    builds as (
        select
            node_id,
            node_name,
            team,
            env,
            coalesce(env, '') as env_key,
            invocation_id,
            git_sha,
            pull_request,
            triggered_by,
            run_url,
            code_hash,
            started_ms,
            execution_ms,
            {{ ca_is_full_refresh() }} as is_full_refresh,
            case
                when not ({{ ca_is_provisional_end("ended_ms") }} or has_unpriced_usage)
                then {{ ca_as_type("known_cost", "estimate") }}
            end as cost
        from node_runs
        inner join invocations using (invocation_id)
        where
            {{ ca_is_build() }}
            and failure is null
            and code_hash is not null
            and started_ms >= {{ ca_date_to_ms(period[0]) }}
    ),

    builds_with_previous_code as (
        select *, lag(code_hash) over ({{ in_order }}) as previous_code_hash from builds
    )

select
    *,
    code_hash != previous_code_hash
    and started_ms >= {{ ca_date_to_ms(ca_days_ago(ca_setting("recent_days"))) }} as is_recent_edit,
    count(case when code_hash != previous_code_hash then 1 end) over (
        {{ in_order }} rows between unbounded preceding and current row
    ) as code_version
from builds_with_previous_code
