-- Which nodes waited longest in the last 30 days? Waiting calls for more room, not faster SQL.
select
    node_id,
    round(sum(queued_seconds)) as total_queued_seconds,
    round(sum(execution_seconds)) as total_execution_seconds,
    round(
        sum(queued_seconds) / nullif(sum(queued_seconds + execution_seconds), 0), 2
    ) as queued_share
from {{ ca_mart("daily_costs") }}
where {{ ca_in_last_30_days() }} and category = 'dbt_node'
group by node_id
order by total_queued_seconds desc
