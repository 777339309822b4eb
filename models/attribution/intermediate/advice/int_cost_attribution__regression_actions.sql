-- Undoing a change of code that made a model more expensive, and still does.
with
    spans as (
        select *
        from {{ ref("int_cost_attribution__serving_spans") }}
        where not has_failed and not is_full_refresh
    ),

    changes as (
        select
            node_id,
            coalesce(env, '') as env,
            git_sha,
            verdict,
            previous_code_hash,
            {{ ca_to_epoch_ms("changed_at") }} as changed_ms,
            {{ ca_as_type("cost_per_run_before", "double") }} as cost_before,
            {{ ca_as_type("change_per_run", "double") }} as added_cost,
            row_number() over (
                partition by node_id, env order by changed_at desc, invocation_id
            ) as recency
        from {{ ref("cost_attribution__code_changes") }}
        where verdict in ('more_expensive', 'cheaper') and not compares_full_refreshes
    ),

    regressions as (select * from changes where recency = 1 and verdict = 'more_expensive'),

    -- A query's cost also depends on what runs beside it, so its time is compared for itself.
    durations as (
        select
            regressions.node_id,
            regressions.env,
            avg(
                case
                    when builds.started_ms < changed_ms
                    then {{ ca_as_type("execution_ms", "double") }}
                end
            ) as ms_before,
            avg(
                case
                    when builds.started_ms >= changed_ms
                    then {{ ca_as_type("execution_ms", "double") }}
                end
            ) as ms_after
        from regressions
        inner join
            {{ ref("int_cost_attribution__edited_builds") }} as builds
            on regressions.node_id = builds.node_id
            and regressions.env = builds.env_key
        where
            not builds.is_full_refresh
            and (
                builds.started_ms >= changed_ms or builds.code_hash = regressions.previous_code_hash
            )
        group by regressions.node_id, regressions.env
    ),

    builds as (
        select
            node_id,
            env,
            build_cost,
            row_number() over (
                partition by node_id, env order by started_ms desc, span_key
            ) as recency
        from spans
        where is_main_span
    ),

    latest_costs as (
        select node_id, env, avg(build_cost) as latest_cost
        from builds
        where recency <= 5
        group by node_id, env
    )

select
    'regression' as method,
    node_id,
    node_id as member_id,
    span_key,
    usage_date,
    added_cost / (cost_before + added_cost) as fraction,
    greatest(0, coalesce(1 - ms_before / nullif(ms_after, 0), 0)) as time_fraction,
    changed_ms as since_ms,
    {{ ca_sentence([
        "Since a change of its code", ["' in commit ' || left(git_sha, 12)"], ", a build costs ",
        [ca_as_money("cost_before + added_cost")], " ", [ca_currency_literal()], " in place of ", [ca_as_money("cost_before")], ".",
    ]) }}
    as evidence,
    {{ ca_sentence(["Undo or tune that change. `cost-attribution explain ", ["node_name"], "` shows it."]) }}
    as advice
from spans
inner join regressions using (node_id, env)
inner join durations using (node_id, env)
inner join latest_costs using (node_id, env)
where build_ended_ms >= changed_ms and latest_cost > cost_before + added_cost / 2
