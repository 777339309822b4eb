-- What cost most in the last 30 days without belonging to a team?
select category, tool, node_id, resource_name, round(sum(cost), 2) as total_cost
from {{ ca_mart("ledger") }}
where {{ ca_in_last_30_days() }} and team is null
group by category, tool, node_id, resource_name
order by total_cost desc nulls last
