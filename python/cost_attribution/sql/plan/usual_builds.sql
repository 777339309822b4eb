{# One row per node, place (production or CI) and kind of build: its size, its price and its pace. #}
{% set is_billed = 'not is_provisional and not has_unpriced_usage and amount is not null and recency <= ' ~ ca_verdict_limits().most_runs %}
with
    {% include 'plan/_measured_builds.sql' %},

    prices as (
        select
            node_id,
            is_production,
            is_whole,
            max(measure) as measure,
            max(latest_team) as team,
            sum(case when {{ is_billed }} then {{ ca_as_type('cost_at_latest_prices', 'double') }} end) as billed_cost,
            sum(case when {{ is_billed }} then amount end) as billed_amount,
            avg(case when {{ is_billed }} then run_ended_ms - ended_ms end) / 1000 as seconds_to_run_end,
            avg(case when {{ is_billed }} then 1000 * run_cost / nullif(run_ended_ms - run_started_ms, 0) end) as run_price,
            {{ ca_runs_per_month(first_row.last_run.checked_ms | int) }} as runs_per_month
        from (
            select
                node_id, is_production, is_whole, measure, latest_team, is_provisional, has_unpriced_usage, amount, recency,
                cost_at_latest_prices, started_ms, ended_ms, run_started_ms, run_ended_ms, run_cost,
                case when is_production then 'production' else 'ci' end as env
            from measured_builds
        ) as placed_builds
        group by node_id, env, is_production, is_whole
    )

select prices.*, sample_size, amount, low_quartile, high_quartile, rows_written
from prices
left join usual_amounts
    on prices.node_id = usual_amounts.node_id
    and prices.is_production = usual_amounts.is_production
    and prices.is_whole = usual_amounts.is_whole
