-- One row per exposure: what a month of everything upstream of it costs, of what serves only it,
-- and of its own queries.
{{ ca_build_as("table") }}

with
    links as (
        select distinct *
        from {{ ref("int_cost_attribution__node_links") }}
        where link in ('exposure', 'sole_end')
    ),

    exposures as (
        select *
        from {{ ref("cost_attribution__nodes") }}
        where resource_type = 'exposure' and is_current
    ),

    period as (select * from {{ ref("int_cost_attribution__advice_days") }}),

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

    asset_costs as (
        select
            asset_id,
            sum(cost) as cost,
            count(
                case when (unit is not null and cost is null) or is_unmeasured then 1 end
            ) as unpriced_rows
        from {{ ref("int_cost_attribution__priced_usage") }}
        where {{ ca_in_period("usage_date", ca_advice_period()) }} and asset_id is not null
        group by asset_id
    ),

    query_totals as (
        select
            exposure_id,
            min(asset_id) as asset_id,
            sum(cost) as cost,
            coalesce(sum(unpriced_rows), 0) as unpriced_rows
        from {{ ref("int_cost_attribution__asset_exposures") }} as asset_exposures
        left join asset_costs using (asset_id)
        group by exposure_id
    ),

    totals as (
        select
            linked_id as exposure_id,
            count(case when link = 'exposure' then 1 end) as upstream_nodes,
            sum(case when link = 'exposure' then cost end) as cost,
            sum(case when link = 'sole_end' then cost end) as exclusive_cost,
            sum(unpriced_rows) as unpriced_rows
        from links
        left join node_costs using (node_id)
        group by linked_id
    )

select
    exposures.node_id as exposure_id,
    exposures.node_name as exposure_name,
    coalesce(teams.spelling, exposures.team) as team,
    query_totals.asset_id,
    coalesce(totals.upstream_nodes, 0) as upstream_nodes,
    {% for name, column in [("monthly_cost", "cost"), ("exclusive_monthly_cost", "exclusive_cost")] %}
        {{ ca_as_money(ca_as_type("coalesce(totals." ~ column ~ ", case when coalesce(totals.unpriced_rows, 0) = 0 then 0 end)", "double") ~ " * 30 / period.days") }}
        as {{ name }},
    {% endfor %}
    -- It is unknown if no query has ever named the exposure's asset.
    {{ ca_as_money(ca_as_type("coalesce(query_totals.cost, case when query_totals.unpriced_rows = 0 then 0 end)", "double") ~ " * 30 / period.days") }}
    as monthly_query_cost,
    coalesce(totals.unpriced_rows, 0) + coalesce(query_totals.unpriced_rows, 0)
    > 0 as has_unpriced_usage,
    {{ ca_currency_literal() }} as currency
from exposures
left join totals on exposures.node_id = totals.exposure_id
left join query_totals on exposures.node_id = query_totals.exposure_id
left join
    {{ ref("int_cost_attribution__exposure_owners") }} as owners
    on exposures.node_id = owners.exposure_id
left join
    {{ ref("int_cost_attribution__spellings") }} as teams
    on teams.tag_key = 'team'
    and {{ ca_name_key("owners.team") }} = teams.name_key
cross join period
