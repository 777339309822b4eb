-- One row per action that would save money: the estimates from the largest, and then the upper
-- bounds. Each amount assumes that only its own action is taken, so they must not be added up.
{{ ca_build_as("table") }}

with
    advice as (select * from {{ ref("int_cost_attribution__advice") }}),

    owners as (select * from {{ ref("int_cost_attribution__advice_owners") }}),

    nodes as (select node_id, node_name from {{ ref("cost_attribution__archive_nodes") }}),

    assets as (
        select asset_id, asset_name
        from {{ ref("int_cost_attribution__asset_exposures") }}
        where is_first
    ),

    -- An upper bound is rounded up, so that it stays one. An amount with no price is unknown.
    savings as (
        select
            *,
            case
                when saving != 0 or not has_unpriced_usage
                then
                    {{ ca_as_money("case when is_upper_bound then ceil(round(saving * 100, 4)) / 100 else saving end") }}
            end as monthly_saving,
            case
                when attributed_cost != 0 or not has_unpriced_usage
                then {{ ca_as_money("attributed_cost") }}
            end as monthly_attributed_cost
        from advice
    )

select
    row_number() over (
        order by
            case when is_upper_bound then 1 else 0 end, monthly_saving desc nulls last, action_key
    ) as saving_rank,
    kind,
    node_id,
    node_name,
    job,
    coalesce(resource_name, main_resource_name) as resource_name,
    asset_id,
    asset_name,
    pattern_id,
    team,
    monthly_saving,
    is_upper_bound,
    monthly_attributed_cost,
    evidence,
    savings.advice as {{ ca_quoted_column("action") }},
    coalesce(includes_other_teams, false) as includes_other_teams,
    has_unpriced_usage,
    {{ ca_currency_literal() }} as currency
from savings
left join owners using (action_key)
left join nodes using (node_id)
left join assets using (asset_id)
