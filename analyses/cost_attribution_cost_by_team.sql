-- What did each team cost in the last 30 days? Cost with no team is listed by its category.
select
    coalesce(team, concat('(', category, ')')) as team_or_category,
    cost_center,
    round(sum(cost), 2) as total_cost
from {{ ca_mart("daily_costs") }}
where {{ ca_in_last_30_days() }}
group by 1, 2
order by total_cost desc nulls last
