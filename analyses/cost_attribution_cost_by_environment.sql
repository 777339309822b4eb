-- What did dbt cost in each project and environment in the last 30 days?
with
    answer as (
        select
            project_name, env, sum(query_count) as total_queries, round(sum(cost), 2) as total_cost
        from {{ ca_mart("daily_costs") }}
        where {{ ca_in_last_30_days() }} and category in ('dbt_node', 'dbt_overhead')
        group by project_name, env
    )

    {{ ca_printed_answer(["project_name", "env"], ["total_queries", "total_cost"], "total_cost") }}
