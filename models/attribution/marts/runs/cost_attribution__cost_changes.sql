-- One row per driver of the change in cost between two periods, and per node or else per tool,
-- team and resource. The amounts sum exactly to the change in the ledger.
{{ ca_build_as("table") }}
{% set periods = ca_compared_periods() %}
{% set subject = "category, node_id, tool, other_team, resource_name, service_driver" %}
{% set is_compared = ca_in_period("usage_date", periods.before) ~ " or " ~ ca_in_period("usage_date", periods.after) %}

with
    owners as (select * from {{ ref("int_cost_attribution__owners") }}),

    node_runs as (
        select *, {{ ca_utc_date(ca_from_epoch_ms("started_ms")) }} as started_on
        from ({{ ca_node_totals([periods.before[0], periods.after[1]]) }}) as totals
        where node_id is not null
    ),

    used as (
        select *, {{ ca_unit_price("run_usage") }} as unit_price
        from {{ ref("int_cost_attribution__run_usage") }} as run_usage
        where quantity_nanos != 0 and ({{ is_compared }})
    ),

    -- Usage is valued at its first price, and what the real cost differs by is down to price.
    prices as ({{ ca_sku_prices(is_compared, "first") }}),

    -- Cost falls on the day of use, as in the ledger, and a run counts on the day it started.
    entries as (
        select
            {{ ca_ledger_category("used", "owners") }} as category,
            owners.node_id,
            owners.node_name,
            owners.team,
            {% for name, column in [("tool", "owners.tool"), ("other_team", "owners.team"), ("resource_name", "used.resource_name")] %}
                case
                    when owners.node_id is null and coalesce(used.remainder, '') != 'idle'
                    then {{ column }}
                end as {{ name }},
            {% endfor %}
            case
                when owners.node_id is not null
                then nullif(nullif({{ ca_cost_type("used.service", "owners") }}, 'build'), 'test')
                when used.remainder is not null and not {{ ca_is_shared_service("used.service") }}
                then 'other_services'
            end as service_driver,
            coalesce(node_runs.env, owners.env) as env,
            used.usage_date,
            case
                when node_runs.failure is not null
                then 'failed_runs'
                when node_runs.is_full_refresh
                then 'full_refreshes'
                else 'ordinary'
            end as kind,
            node_runs.node_id is null as has_no_run,
            0 as runs,
            {{ ca_cost_of("used.quantity_nanos", "coalesce(used.unit_price, 0)") }} as cost,
            {{ ca_cost_of("used.quantity_nanos", "coalesce(prices.unit_price, 0)") }} as valued
        from used
        left join owners on {{ ca_is_owner_of("used") }}
        left join prices on used.unit = prices.unit and used.sku = prices.sku
        left join
            node_runs
            on used.invocation_id = node_runs.invocation_id
            and owners.node_id = node_runs.node_id

        union all

        select
            'dbt_node',
            node_id,
            node_name,
            team,
            null,
            null,
            null,
            null,
            env,
            started_on,
            case when failure is null and not is_full_refresh then 'ordinary' end,
            false,
            1,
            {{ ca_as_type("0", "cost") }},
            {{ ca_as_type("0", "cost") }}
        from node_runs
        where
            (is_build or node_kind = 'other')
            and (
                {{ ca_in_period("started_on", periods.before) }}
                or {{ ca_in_period("started_on", periods.after) }}
            )
    ),

    -- Runs in development are not like those in production, so each is split on its own.
    environments as (
        select
            {{ subject }},
            max(node_name) as node_name,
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

    split as (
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
    drivers as ({{ ca_literal_rows({"part": "text"}, parts | batch(1) | list) }}),

    amounts as (
        select
            category,
            node_id,
            tool,
            resource_name,
            max(node_name) as node_name,
            case
                when node_id is null
                then other_team
                else coalesce(max(team_after), max(team_before))
            end as team,
            coalesce(sole_driver, part) as driver,
            sum(
                case
                    part
                    {% for part, amount in parts.items() %}
                        when '{{ part }}' then {{ amount }}
                    {% endfor %}
                end
            ) as amount
        from split
        cross join drivers
        group by {{ subject }}, coalesce(sole_driver, part)
    )

select
    category,
    node_id,
    node_name,
    team,
    tool,
    resource_name,
    driver,
    amount,
    {{ ca_currency_literal() }} as currency
    {% for name, (first, last) in periods.items() %}
        ,
        {{ ca_date_literal(first) }} as {{ name }}_first_date,
        {{ ca_date_literal(last) }} as {{ name }}_last_date
    {% endfor %}
from amounts
where amount != 0
