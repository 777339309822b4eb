-- What cost most in the last 30 days without belonging to a team?
with
    unowned as (
        select
            {{ ca_team_or_remainder() }} as remainder, category, tool, node_id, resource_name, cost
        from {{ ca_mart("ledger") }}
        where {{ ca_in_last_30_days() }} and team is null
    ),

    answer as (
        select
            remainder as team,
            category,
            tool,
            node_id,
            resource_name,
            round(sum(cost), 2) as total_cost
        from unowned
        group by remainder, category, tool, node_id, resource_name
    )

    {{ ca_printed_answer(["team", "category", "tool", "node_id", "resource_name"], ["total_cost"], "total_cost") }}
