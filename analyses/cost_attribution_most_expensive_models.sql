-- Which models cost most in the last 30 days?
with
    answer as (
        select
            node_id,
            coalesce(team, '(unowned)') as team,
            materialization,
            sum(query_count) as total_queries,
            round(sum(execution_seconds)) as total_seconds,
            round(sum(cost), 2) as total_cost
        from {{ ca_mart("daily_costs") }}
        where {{ ca_in_last_30_days() }} and node_id like 'model%'
        group by 1, 2, 3
    )

    {{ ca_printed_answer(["node_id", "team", "materialization"], ["total_queries", "total_seconds", "total_cost"], "total_cost desc nulls last, total_seconds") }}
