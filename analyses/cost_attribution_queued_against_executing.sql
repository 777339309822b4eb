-- Which nodes waited longest in the last 30 days? Waiting calls for more room, not faster SQL.
with
    answer as (
        select
            node_id,
            round(sum(queued_seconds)) as seconds_queued,
            round(sum(execution_seconds)) as seconds_executing,
            round(
                sum(queued_seconds) / nullif(sum(queued_seconds + execution_seconds), 0), 2
            ) as queued_share
        from {{ ca_mart("daily_costs") }}
        where {{ ca_in_last_30_days() }} and category = 'dbt_node'
        group by node_id
    )

    {{ ca_printed_answer(["node_id"], ["seconds_queued", "seconds_executing", "queued_share"], "seconds_queued") }}
