-- Which models cost most in the last 30 days?
select
    node_id,
    team,
    materialization,
    sum(query_count) as total_queries,
    round(sum(execution_seconds)) as total_execution_seconds,
    round(sum(cost), 2) as total_cost
from {{ ca_mart("daily_costs") }}
where {{ ca_in_last_30_days() }} and node_id like 'model%'
group by node_id, team, materialization
order by total_cost desc nulls last, total_execution_seconds desc
