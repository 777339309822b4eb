-- What did dbt cost in each project and environment in the last 30 days?
select project_name, env, sum(query_count) as total_queries, round(sum(cost), 2) as total_cost
from {{ ca_mart("daily_costs") }}
where {{ ca_in_last_30_days() }} and category in ('dbt_node', 'dbt_overhead')
group by project_name, env
order by total_cost desc nulls last
