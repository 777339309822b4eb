-- One row per change of a node's code in an environment, with what it did to the cost of a run.
{{ ca_build_as("table") }}
{% set rules = ca_verdict_limits() %}
{% set change = "node_id, env_key, code_version" %}
{% set kind = change ~ ", is_full_refresh" %}

with
    builds as (select * from {{ ref("int_cost_attribution__edited_builds") }}),

    samples as (select * from {{ ref("int_cost_attribution__edit_samples") }}),

    intervals as (select * from {{ ref("int_cost_attribution__edit_effects") }}),

    pull_requests as (select * from {{ ref("int_cost_attribution__edit_pull_requests") }}),

    edits as (select * from builds where is_recent_edit),

    medians as (
        select
            {{ kind }}
            {% for side in ["before", "after"] %}
                ,
                count(case when side = '{{ side }}' then 1 end) as runs_{{ side }},
                {{ ca_median_of("case when side = '" ~ side ~ "' then cost end", "place", "run_count") }}
                as cost_{{ side }}
            {% endfor %}
        from samples
        group by {{ kind }}
    ),

    -- Full refreshes are compared only when there are too few other runs, and more of them.
    compared_builds as (
        select
            *,
            row_number() over (
                partition by {{ change }}
                order by
                    least(runs_before, runs_after, {{ rules.fewest_runs }}) desc, is_full_refresh
            ) as preference
        from medians
    ),

    rates as (
        select
            node_id,
            env_key,
            is_full_refresh,
            {{ ca_runs_per_month(ca_clock_ms()) }} as runs_per_month
        from builds
        group by node_id, env, env_key, is_full_refresh
    )

select
    edits.node_id,
    edits.node_name,
    edits.team,
    edits.env,
    {{ ca_from_epoch_ms("edits.started_ms") }} as changed_at,
    edits.invocation_id,
    edits.git_sha,
    pull_requests.pull_request,
    pull_requests.pull_request_url,
    edits.previous_code_hash,
    edits.code_hash,
    coalesce(compared_builds.is_full_refresh, false) as compares_full_refreshes,
    coalesce(compared_builds.runs_before, 0) as runs_before,
    coalesce(compared_builds.runs_after, 0) as runs_after,
    compared_builds.cost_before as cost_per_run_before,
    compared_builds.cost_after as cost_per_run_after,
    intervals.change_per_run,
    intervals.change_low,
    intervals.change_high,
    rates.runs_per_month,
    {{ ca_as_type("round(" ~ ca_as_type("intervals.change_per_run", "double") ~ " * rates.runs_per_month, 6)", "estimate") }}
    as monthly_effect,
    case
        when intervals.change_per_run is null
        then 'too_few_runs'
        when intervals.change_low * 100 > compared_builds.cost_before * {{ rules.least_percent }}
        then 'more_expensive'
        when intervals.change_high * -100 > compared_builds.cost_before * {{ rules.least_percent }}
        then 'cheaper'
        else 'no_clear_change'
    end as verdict,
    {{ ca_currency_literal() }} as currency
from edits
left join
    pull_requests
    on edits.node_id = pull_requests.node_id
    and edits.env_key = pull_requests.env_key
    and edits.code_version = pull_requests.code_version
left join
    compared_builds
    on edits.node_id = compared_builds.node_id
    and edits.env_key = compared_builds.env_key
    and edits.code_version = compared_builds.code_version
    and compared_builds.preference = 1
left join
    intervals
    on {% for column in kind.split(", ") %}
        compared_builds.{{ column }} = intervals.{{ column }} {{ "and" if not loop.last }}
    {% endfor %}
left join
    rates
    on compared_builds.node_id = rates.node_id
    and compared_builds.env_key = rates.env_key
    and compared_builds.is_full_refresh = rates.is_full_refresh
