-- One row per change of a node's code in an environment, with what it did to the cost of a run.
-- The estimate and its interval are Hodges and Lehmann's, which go by ranks, so one very slow run
-- does not move them.
{{ ca_build_as("table") }}
{% set rules = ca_verdict_limits() %}
{% set day_ms = ca_hours_ms(24) %}
{% set change = "node_id, env_key, code_version" %}

with
    builds as (select * from {{ ref("int_cost_attribution__edited_builds") }}),

    edits as (
        select *
        from builds
        where
            code_hash != previous_code_hash
            and started_ms >= {{ ca_date_to_ms(ca_days_ago(ca_setting("recent_days"))) }}
    ),

    -- A build comes after the change that began its version, and before the one that ended it.
    sides as (
        {{ ca_literal_rows({"side": "text", "shift": "bigint"}, [["before", 1], ["after", 0]]) }}
    ),

    sided as (
        select
            node_id,
            env_key,
            code_version + shift as code_version,
            side,
            is_full_refresh,
            invocation_id,
            started_ms,
            cost
        from builds
        cross join sides
    ),

    nearby as (
        select
            sided.*,
            row_number() over (
                partition by
                    sided.node_id,
                    sided.env_key,
                    sided.code_version,
                    sided.side,
                    sided.is_full_refresh
                order by abs(sided.started_ms - edits.started_ms), sided.invocation_id
            ) as nearness
        from sided
        inner join
            edits
            on sided.node_id = edits.node_id
            and sided.env_key = edits.env_key
            and sided.code_version = edits.code_version
        where
            sided.cost is not null
            and sided.started_ms >= edits.started_ms - {{ rules.days_before * day_ms }}
    ),

    {% set kind = change ~ ", is_full_refresh" %}
    samples as (
        select
            *,
            count(*) over (partition by {{ kind }}, side) as run_count,
            row_number() over (partition by {{ kind }}, side order by cost, invocation_id) as place
        from nearby
        where nearness <= {{ rules.most_runs }}
    ),

    kinds as (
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
    chosen as (
        select
            *,
            row_number() over (
                partition by {{ change }}
                order by
                    least(runs_before, runs_after, {{ rules.fewest_runs }}) desc, is_full_refresh
            ) as preference
        from kinds
    ),

    pairs as (
        select
            {% for column in kind.split(", ") %} later.{{ column }}, {% endfor %}
            later.cost - earlier.cost as difference,
            later.run_count * earlier.run_count as pair_count,
            later.run_count + earlier.run_count as run_count
        from samples as later
        inner join
            samples as earlier
            on {% for column in kind.split(", ") %}
                later.{{ column }} = earlier.{{ column }} {{ "and" if not loop.last }}
            {% endfor %}
        where
            later.side = 'after'
            and earlier.side = 'before'
            and least(later.run_count, earlier.run_count) >= {{ rules.fewest_runs }}
    ),

    ranked as (
        select
            *,
            row_number() over (partition by {{ kind }} order by difference) as place,
            floor(
                round(
                    (pair_count + 1) / 2 - {{ rules.z }} * sqrt(pair_count * (run_count + 1) / 12),
                    4
                )
            ) as bound_place
        from pairs
    ),

    intervals as (
        select
            {{ kind }},
            {{ ca_median_of("difference", "place", "pair_count") }} as change_per_run,
            max(case when place = bound_place then difference end) as change_low,
            max(case when place = pair_count + 1 - bound_place then difference end) as change_high
        from ranked
        group by {{ kind }}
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
    edits.previous_code_hash,
    edits.code_hash,
    coalesce(chosen.is_full_refresh, false) as compares_full_refreshes,
    coalesce(chosen.runs_before, 0) as runs_before,
    coalesce(chosen.runs_after, 0) as runs_after,
    chosen.cost_before as cost_per_run_before,
    chosen.cost_after as cost_per_run_after,
    intervals.change_per_run,
    intervals.change_low,
    intervals.change_high,
    rates.runs_per_month,
    {{ ca_as_type("round(" ~ ca_as_type("intervals.change_per_run", "double") ~ " * rates.runs_per_month, 6)", "estimate") }}
    as monthly_effect,
    case
        when intervals.change_per_run is null
        then 'too_few_runs'
        when intervals.change_low * 100 > chosen.cost_before * {{ rules.least_percent }}
        then 'more_expensive'
        when intervals.change_high * -100 > chosen.cost_before * {{ rules.least_percent }}
        then 'cheaper'
        else 'no_clear_change'
    end as verdict,
    {{ ca_currency_literal() }} as currency
from edits
left join
    chosen
    on edits.node_id = chosen.node_id
    and edits.env_key = chosen.env_key
    and edits.code_version = chosen.code_version
    and chosen.preference = 1
left join
    intervals
    on {% for column in kind.split(", ") %}
        chosen.{{ column }} = intervals.{{ column }} {{ "and" if not loop.last }}
    {% endfor %}
left join
    rates
    on chosen.node_id = rates.node_id
    and chosen.env_key = rates.env_key
    and chosen.is_full_refresh = rates.is_full_refresh
