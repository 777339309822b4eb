-- One row per driver of the change in cost between two periods, and per node or else per tool,
-- asset, team and resource. Where all usage has a price, the amounts sum exactly to the change in
-- the
-- ledger.
{{ ca_build_as("table") }}
{% set periods = ca_compared_periods() %}
{% set subject = "category, node_id, tool, asset_id, other_team, resource_name, service_driver" %}

with
    -- The change in a SKU is unknown if any of its cost is, in either period.
    checked_entries as (
        select
            *,
            max(case when cost is null then 1 else 0 end) over (
                partition by {{ subject }}, unit, sku
            )
            = 1 as is_unpriced
        from {{ ref("int_cost_attribution__compared_entries") }}
    ),

    entries as (
        select
            {{ subject }},
            node_name,
            team,
            env,
            usage_date,
            kind,
            has_no_run,
            runs,
            is_unpriced,
            case when not is_unpriced then cost end as cost,
            case when not is_unpriced then valued end as valued
        from checked_entries
    ),

    -- Runs in development are not like those in production, so each is split on its own.
    environments as (
        select
            {{ subject }},
            max(node_name) as node_name,
            count(case when is_unpriced then 1 end) as unpriced_entries,
            {% for name, period in periods.items() %}
                {% set is_in = ca_in_period("usage_date", period) %}
                max(case when {{ is_in }} then team end) as team_{{ name }},
                count(case when {{ is_in }} then 1 end) as entries_{{ name }},
                -- History from before tagging has no invocations, so where it is more than a tenth
                -- of the cost, a day counts as a run.
                case
                    when sum(case when has_no_run then abs(valued) end) * 10 > sum(abs(valued))
                    then
                        count(
                            distinct case when {{ is_in }} and kind = 'ordinary' then usage_date end
                        )
                    else sum(case when {{ is_in }} and kind = 'ordinary' then runs else 0 end)
                end as runs_{{ name }},
                {{ ca_as_type("coalesce(sum(case when " ~ is_in ~ " then cost end), 0)", "subtotal") }}
                as cost_{{ name }},
                {% for kind in ["ordinary", "full_refreshes", "failed_runs"] %}
                    {{ ca_as_type("coalesce(sum(case when " ~ is_in ~ " and kind = '" ~ kind ~ "' then valued end), 0)", "subtotal") }}
                    as {{ kind }}_{{ name }}{{ "," if not (loop.last and name == "after") }}
                {% endfor %}
            {% endfor %}
        from entries
        group by {{ subject }}, env
    ),

    environment_changes as (
        select
            *,
            {% for kind in ["cost", "ordinary", "full_refreshes", "failed_runs"] %}
                {{ ca_as_type(kind ~ "_after - " ~ kind ~ "_before", "subtotal") }}
                as {{ kind }}_change,
            {% endfor %}
            -- The change in the cost of a run, over as many runs as both periods had. It is the
            -- one figure that is rounded, and the count of runs takes the rest.
            {% set usage_change %}
                round(
                    (
                        {{ ca_as_type("ordinary_after", "double") }} / runs_after
                        - {{ ca_as_type("ordinary_before", "double") }} / runs_before
                    ) * least(runs_before, runs_after),
                    6
                )
            {% endset %}
            case
                when runs_before = runs_after
                then {{ ca_as_type("ordinary_after - ordinary_before", "subtotal") }}
                when runs_before = 0 or runs_after = 0
                then 0
                else {{ ca_as_type(ca_as_type(usage_change, "estimate"), "subtotal") }}
            end as usage_change,
            case
                when service_driver is not null
                then service_driver
                when category = 'idle'
                then 'idle'
                when node_id is null
                then 'other_queries'
                when sum(entries_before) over (partition by {{ subject }}) = 0
                then 'new'
                when sum(entries_after) over (partition by {{ subject }}) = 0
                then 'removed'
            end as sole_driver
        from environments
    ),

    {% set parts = {
        "run_count": "ordinary_change - usage_change",
        "usage_per_run": "usage_change",
        "full_refreshes": "full_refreshes_change",
        "failed_runs": "failed_runs_change",
        "price": "cost_change - ordinary_change - full_refreshes_change - failed_runs_change",
    } %}
    drivers as (
        {{ ca_literal_rows({"part": "text"}, (parts | list + ["unpriced"]) | batch(1) | list) }}
    ),

    {% set driver = "case when part = 'unpriced' then part else coalesce(sole_driver, part) end" %}
    amounts as (
        select
            category,
            node_id,
            tool,
            asset_id,
            resource_name,
            max(node_name) as node_name,
            case
                when node_id is null
                then other_team
                else coalesce(max(team_after), max(team_before))
            end as team,
            {{ driver }} as driver,
            sum(unpriced_entries) > 0 as has_unpriced_usage,
            sum(
                case
                    part
                    {% for part, amount in parts.items() %}
                        when '{{ part }}' then {{ amount }}
                    {% endfor %}
                end
            ) as amount
        from environment_changes
        cross join drivers
        group by {{ subject }}, {{ driver }}
    ),

    {% set change_key = ca_key_of(["team", "tool", "asset_id", "resource_name"]) %}
    keyed_amounts as (
        select
            *,
            case
                when category = 'other_query' and driver = 'other_queries' then {{ change_key }}
            end as change_key
        from amounts
    ),

    pattern_amounts as (
        select
            {{ change_key }} as change_key,
            pattern_id,
            sum(
                case when {{ ca_in_period("usage_date", periods.after) }} then cost else - cost end
            ) as amount
        from {{ ref("int_cost_attribution__priced_patterns") }}
        where
            pattern_id is not null
            and (
                {{ ca_in_period("usage_date", periods.before) }}
                or {{ ca_in_period("usage_date", periods.after) }}
            )
        group by 1, 2
    ),

    pattern_changes as (
        select
            change_key,
            pattern_id,
            {{ ca_as_type("pattern_amounts.amount", "double") }}
            / nullif({{ ca_as_type("keyed_amounts.amount", "double") }}, 0) as explained
        from pattern_amounts
        inner join keyed_amounts using (change_key)
    ),

    main_patterns as ({{ ca_main_pattern("pattern_changes", "change_key") }})

select
    category,
    node_id,
    node_name,
    team,
    tool,
    asset_id,
    pattern_id,
    resource_name,
    driver,
    amount,
    has_unpriced_usage,
    {{ ca_currency_literal() }} as currency
    {% for name, (first, last) in periods.items() %}
        ,
        {{ ca_date_literal(first) }} as {{ name }}_first_date,
        {{ ca_date_literal(last) }} as {{ name }}_last_date
    {% endfor %}
from keyed_amounts
left join main_patterns using (change_key)
where amount != 0 or (driver = 'unpriced' and has_unpriced_usage)
