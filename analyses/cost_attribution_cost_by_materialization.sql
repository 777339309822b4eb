-- What did tables, views, incremental models, tests and the rest cost in the last 30 days?
with
    answer as (
        select
            materialization,
            count(distinct node_id) as node_count,
            round(sum(cost), 2) as total_cost
        from {{ ca_mart("daily_costs") }}
        where {{ ca_in_last_30_days() }} and category = 'dbt_node'
        group by materialization
    )

    {{ ca_printed_answer(["materialization"], ["node_count", "total_cost"], "total_cost") }}
