-- The cost and the runs of the two periods that `cost_changes` compares. Cost falls on the day of
-- use, as in the ledger, and a run counts on the day it started.
{% set periods = ca_compared_periods() %}
{% set is_compared = ca_in_period("usage_date", periods.before) ~ " or " ~ ca_in_period("usage_date", periods.after) %}

with
    owners as (select * from {{ ref("int_cost_attribution__owners") }}),

    used as (
        select *, {{ ca_unit_price("run_usage") }} as unit_price
        from {{ ref("int_cost_attribution__run_usage") }} as run_usage
        where coalesce(quantity_nanos, 1) != 0 and ({{ is_compared }})
    ),

    -- Usage is valued at its first price, and what the real cost differs by is down to price.
    prices as (
        select
            *, row_number() over (partition by unit, sku order by usage_date, unit_price) as place
        from {{ ref("int_cost_attribution__daily_prices") }}
        where {{ is_compared }}
    ),

    run_totals as (
        select
            invocation_id,
            node_id,
            {% for column in ["node_kind", "node_name", "team", "env"] %}
                max({{ column }}) as {{ column }},
            {% endfor %}
            max(max(command)) over (partition by invocation_id) as command,
            {{ ca_utc_date(ca_from_epoch_ms("min(started_ms)")) }} as started_on,
            max(last_worked_ms) as last_worked_ms,
            {{ ca_unresolved_failure("max(last_failure)", "max(last_retry_ms)") }} as failure,
            sum(full_refresh_count) as full_refresh_count
        from {{ ref("int_cost_attribution__run_entries") }} as entries
        where {{ ca_around_days([periods.before[0], periods.after[1]]) }} and started_ms is not null
        group by invocation_id, node_id
    ),

    node_runs as (
        select *, {{ ca_is_build() }} as is_build, {{ ca_is_full_refresh() }} as is_full_refresh
        from run_totals
        where node_id is not null
    )

select
    {{ ca_ledger_category("used", "owners") }} as category,
    owners.node_id,
    owners.node_name,
    owners.team,
    {% for name, column in [("tool", "owners.tool"), ("asset_id", "owners.asset_id"), ("other_team", "owners.team"), ("resource_name", "used.resource_name")] %}
        case
            when owners.node_id is null and coalesce(used.remainder, '') != 'idle' then {{ column }}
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
    used.unit,
    used.sku,
    {{ ca_cost_of("used.quantity_nanos", "used.unit_price") }} as cost,
    {{ ca_cost_of("used.quantity_nanos", "prices.unit_price") }} as valued
from used
left join owners on {{ ca_is_owner_of("used") }}
left join prices on used.unit = prices.unit and used.sku = prices.sku and prices.place = 1
left join
    node_runs on used.invocation_id = node_runs.invocation_id and owners.node_id = node_runs.node_id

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
    null,
    env,
    started_on,
    case when failure is null and not is_full_refresh then 'ordinary' end,
    false,
    1,
    '',
    '',
    {{ ca_as_type("0", "cost") }},
    {{ ca_as_type("0", "cost") }}
from node_runs
where
    (is_build or node_kind = 'other')
    and (
        {{ ca_in_period("started_on", periods.before) }}
        or {{ ca_in_period("started_on", periods.after) }}
    )
