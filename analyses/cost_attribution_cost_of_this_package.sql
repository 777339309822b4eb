-- What did this package's own models and tests cost in the last 30 days, and what share is that?
with
    costs as (
        select
            case
                when {{ ca_text_part("node_id", "'.'", 2) }} = 'cost_attribution' then cost else 0
            end as own_cost,
            cost
        from {{ ca_mart("daily_costs") }}
        where {{ ca_in_last_30_days() }}
    )

select
    round(sum(own_cost), 2) as package_cost,
    round(sum(cost), 2) as total_cost,
    round({{ ca_as_type("sum(own_cost)", "double") }} / nullif(sum(cost), 0), 3) as package_share
from costs
