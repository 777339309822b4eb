-- One row per recent successful build of a node whose code has changed, numbered by that code's
-- version.
{{ ca_build_as("table") }}
{% set period = ca_recent_period() %}
{% set in_order = "partition by node_id, env_key order by started_ms, invocation_id" %}

-- Most nodes have had only one version of their code, and need no further look.
{% set edited_nodes %}
    select owners.node_id
    from
        (
            select workload_key, min(code_hash) as least_hash, max(code_hash) as greatest_hash
            from {{ ref("int_cost_attribution__run_activity") }}
            where {{ ca_around_days(period) }}
            group by workload_key
        ) as hashes
    inner join {{ ref("int_cost_attribution__owners") }} as owners on hashes.workload_key = owners.workload_key
    group by owners.node_id
    having min(least_hash) != max(greatest_hash)
{% endset %}

with
    builds as (
        select
            node_id,
            node_name,
            team,
            env,
            coalesce(env, '') as env_key,
            invocation_id,
            git_sha,
            code_hash,
            started_ms,
            execution_ms,
            is_full_refresh,
            case
                when not is_provisional and not has_unpriced_usage
                then {{ ca_as_type("cost_at_latest_prices", "estimate") }}
            end as cost
        from ({{ ca_node_totals(period, nodes=edited_nodes) }}) as node_runs
        where
            is_build
            and status = 'success'
            and code_hash is not null
            and started_ms >= {{ ca_date_to_ms(period[0]) }}
    ),

    followed as (select *, lag(code_hash) over ({{ in_order }}) as previous_code_hash from builds)

select
    *,
    count(case when code_hash != previous_code_hash then 1 end) over (
        {{ in_order }} rows between unbounded preceding and current row
    ) as code_version
from followed
