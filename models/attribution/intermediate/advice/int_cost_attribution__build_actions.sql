-- Changing how a node is built: making it incremental, undoing a change of code, fixing a failure
-- that recurs, or ending routine full refreshes.
{{ ca_build_as("view") }}

{% set limits = ca_advice_limits() %}
{% set is_ordinary = "not has_failed and not is_full_refresh" %}

with
    spans as (
        select spans.*, nodes.node_name, nodes.path, nodes.materialization
        from {{ ref("int_cost_attribution__node_spans") }} as spans
        inner join
            {{ ref("cost_attribution__archive_nodes") }} as nodes on spans.node_id = nodes.node_id
        where spans.is_main_env and nodes.is_current and nodes.package_name != 'cost_attribution'
    ),

    builds as (
        select
            *,
            row_number() over (
                partition by node_id, has_failed, is_full_refresh order by started_ms desc, span_key
            ) as recency,
            row_number() over (
                partition by node_id, has_failed, is_full_refresh order by started_ms, span_key
            ) as place
        from spans
        where is_main_span
    ),

    habits as (
        select
            node_id,
            {% for name, condition in [("ordinary", is_ordinary), ("failed", "has_failed"), ("refresh", "is_full_refresh and not has_failed")] %}
                count(case when {{ condition }} then 1 end) as {{ name }}_count,
                count(
                    distinct case when {{ condition }} then {{ ca_day_number("started_ms") }} end
                ) as {{ name }}_days,
                max(case when {{ condition }} then started_ms end)
                >= {{ ca_still_since_ms() }} as is_still_{{ name }},
                avg(case when {{ condition }} then build_cost end) as {{ name }}_cost,
                avg(
                    case
                        when {{ condition }}
                        then {{ ca_as_type("build_ended_ms - build_started_ms", "double") }}
                    end
                ) as {{ name }}_ms,
            {% endfor %}
            avg(case when {{ is_ordinary }} and recency <= 5 then build_cost end) as latest_cost,
            max(case when {{ is_ordinary }} and place = 1 then rows_written end) as first_rows,
            max(case when {{ is_ordinary }} and recency = 1 then rows_written end) as last_rows,
            min(case when {{ is_ordinary }} then rows_written end) as fewest_rows,
            sum(build_cost) as node_cost
        from builds
        group by node_id
    ),

    bill as (
        select {{ ca_as_type("sum(cost)", "double") }} as total_cost
        from {{ ref("int_cost_attribution__priced_usage") }}
        where {{ ca_in_period("usage_date", ca_advice_period()) }}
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

    -- A query's cost also depends on what runs beside it, so its time is compared for itself.
    durations as (
        select
            changes.node_id,
            changes.env,
            {% for side, condition in [("before", "<"), ("after", ">=")] %}
                avg(
                    case
                        when edited.started_ms {{ condition }} changes.changed_ms
                        then {{ ca_as_type("edited.execution_ms", "double") }}
                    end
                ) as ms_{{ side }}{{ "," if not loop.last }}
            {% endfor %}
        from changes
        inner join
            {{ ref("int_cost_attribution__edited_builds") }} as edited
            on changes.node_id = edited.node_id
            and changes.env = edited.env_key
        where
            changes.recency = 1
            and not edited.is_full_refresh
            and (
                edited.started_ms >= changes.changed_ms
                or edited.code_hash = changes.previous_code_hash
            )
        group by changes.node_id, changes.env
    ),

    -- The builds since the change stand for a whole period of them.
    regressions as (
        select
            spans.span_key,
            spans.node_id,
            spans.node_name,
            changes.git_sha,
            changes.cost_before,
            changes.added_cost,
            greatest(
                0, coalesce(1 - durations.ms_before / nullif(durations.ms_after, 0), 0)
            ) as added_time,
            {{ ca_as_type("habits.ordinary_count", "double") }} / greatest(
                1, count(case when spans.is_main_span then 1 end) over (partition by spans.node_id)
            ) as scale
        from spans
        inner join changes on spans.node_id = changes.node_id and spans.env = changes.env
        inner join habits on spans.node_id = habits.node_id
        inner join durations on spans.node_id = durations.node_id and spans.env = durations.env
        where
            changes.recency = 1
            and changes.verdict = 'more_expensive'
            and habits.is_still_ordinary
            and habits.latest_cost > changes.cost_before + changes.added_cost / 2
            and spans.build_ended_ms >= changes.changed_ms
            and {{ is_ordinary }}
    ),

    described as (select * from spans inner join habits using (node_id) cross join bill),

    actions as (
        select
            'incremental' as method,
            node_id,
            span_key,
            {{ ca_as_type("1", "double") }} as fraction,
            {{ ca_as_type("1", "double") }} as time_fraction,
            {{ ca_null_as("double") }} as direct_cost,
            true as is_upper_bound,
            {{ ca_sentence([
            "Each of ", ["ordinary_count"], " recent builds rewrote all of it, while it grew from ", ["first_rows"], " to ", ["last_rows"], " rows.",
        ]) }}
            as evidence,
            {{ ca_sentence(["Set `materialized: incremental` in ", ["path"], ", and select only the new rows."]) }}
            as advice,
            {{ ca_as_type("1", "double") }} as scale
        from described
        where
            materialization = 'table'
            and not has_failed
            and is_still_ordinary
            and ordinary_count >= {{ limits.fewest_builds }}
            and node_cost >= total_cost / 100
            and fewest_rows >= first_rows * 0.99
            and last_rows > first_rows
            and (last_rows - first_rows) * 20 <= last_rows * (ordinary_count - 1)

        union all

        select
            'regression',
            node_id,
            span_key,
            added_cost / (cost_before + added_cost),
            added_time,
            null,
            false,
            {{ ca_sentence([
            "Since a change of its code", ["' in commit ' || left(git_sha, 12)"], ", a build costs ",
            [ca_as_money("cost_before + added_cost")], " in place of ", [ca_as_money("cost_before")], ".",
        ]) }},
            {{ ca_sentence(["Undo or tune that change. `cost-attribution explain ", ["node_name"], "` shows it."]) }},
            scale
        from regressions

        union all

        select
            'failures',
            node_id,
            span_key,
            1,
            1,
            null,
            false,
            {{ ca_sentence(["It failed ", ["failed_count"], " times, on ", ["failed_days"], " recent days."]) }},
            {{ ca_sentence(["Fix the failure. `cost-attribution explain ", ["node_name"], "` shows its error codes."]) }},
            1
        from described
        where has_failed and is_still_failed and failed_days >= {{ limits.fewest_repeats }}

        union all

        -- An ordinary build would take the place of each.
        select
            'full_refreshes',
            node_id,
            span_key,
            coalesce(1 - ordinary_cost / nullif(refresh_cost, 0), 1),
            greatest(0, coalesce(1 - ordinary_ms / nullif(refresh_ms, 0), 1)),
            null,
            ordinary_cost is null,
            {{ ca_sentence(["It was fully refreshed ", ["refresh_count"], " times, on ", ["refresh_days"], " recent days."]) }},
            {{ ca_sentence(["Stop passing `--full-refresh` to ", ["node_name"], ", or set `full_refresh: false` in ", ["path"], "."]) }},
            1
        from described
        where
            materialization = 'incremental'
            and is_full_refresh
            and not has_failed
            and is_still_refresh
            and refresh_days >= {{ limits.fewest_repeats }}
            and coalesce(ordinary_cost < refresh_cost, true)
    )

select {{ ca_typed_columns(ca_action_columns()) }}
from actions
