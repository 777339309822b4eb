-- What did each team cost in the last 30 days, before idle cost is shared?
with
    answer as (
        select
            {{ ca_team_or_remainder() }} as team_or_category,
            cost_center,
            round(sum(cost), 2) as total_cost
        from {{ ca_mart("daily_costs") }}
        where {{ ca_in_last_30_days() }}
        group by 1, 2
    )

    {{ ca_printed_answer(["team_or_category", "cost_center"], ["total_cost"], "total_cost") }}
