-- One row per exposure: what a month of everything upstream of it costs, and of what serves only
-- it.
{{ ca_build_as("table") }}

with
    links as (select * from {{ ref("int_cost_attribution__node_links") }}),

    period as ({{ ca_advice_days() }}),

    -- A model's tests are part of its cost.
    node_costs as (
        select
            coalesce(case when cost_type = 'test' then parent_id end, node_id) as node_id,
            sum(cost) as cost,
            count(
                case when (unit is not null and cost is null) or is_unmeasured then 1 end
            ) as unpriced_rows
        from {{ ref("int_cost_attribution__priced_usage") }}
        where {{ ca_in_period("usage_date", ca_advice_period()) }} and node_id is not null
        group by 1
    ),

    serving as (select node_id, exposures, sole_exposure from links where exposures is not null),

    served as ({{ ca_with_each_item("serving", "exposures", "exposure_number") }}),

    totals as (
        select
            exposures.node_id as exposure_id,
            count(served.node_id) as upstream_nodes,
            sum(node_costs.cost) as cost,
            sum(
                case when served.sole_exposure = exposures.node_id then node_costs.cost end
            ) as exclusive_cost,
            coalesce(sum(node_costs.unpriced_rows), 0) > 0 as has_unpriced_usage
        from links as exposures
        left join served on exposures.node_number = served.exposure_number
        left join node_costs on served.node_id = node_costs.node_id
        where exposures.node_id like 'exposure.%'
        group by exposures.node_id
    )

select
    totals.exposure_id,
    nodes.node_name as exposure_name,
    nodes.team,
    totals.upstream_nodes,
    {% for name, column in [("monthly_cost", "cost"), ("exclusive_monthly_cost", "exclusive_cost")] %}
        {{ ca_as_money(ca_as_type("coalesce(totals." ~ column ~ ", case when not totals.has_unpriced_usage then 0 end)", "double") ~ " * 30 / period.days") }}
        as {{ name }},
    {% endfor %}
    totals.has_unpriced_usage,
    {{ ca_currency_literal() }} as currency
from totals
inner join {{ ref("cost_attribution__nodes") }} as nodes on totals.exposure_id = nodes.node_id
cross join period
