-- One row per piece of advice, with the team and the resource that have most of its members' cost.
-- A warehouse is a team's only if that team has four fifths of its work.
with
    advice as (select action_key, kind, member_ids from {{ ref("int_cost_attribution__advice") }}),

    members as ({{ ca_with_each_item("advice", "member_ids", "member_id") }}),

    used as (
        select
            node_id,
            workload_key,
            lower(resource_id) as resource_id,
            resource_name,
            team,
            coalesce(sum(cost), 0) as cost
        from {{ ref("int_cost_attribution__priced_usage") }}
        where
            {{ ca_in_period("usage_date", ca_advice_period()) }}
            and unit is not null
            and category != 'idle'
        group by 1, 2, 3, 4, 5
    ),

    member_costs as (
        select node_id as member_id, resource_name, team, cost
        from used
        union all
        select workload_key, resource_name, team, cost
        from used
        union all
        select resource_id, resource_name, team, cost
        from used
        union all
        select {{ ca_series_id() }}, resource_name, team, coalesce(cost, 0)
        from {{ ref("int_cost_attribution__priced_patterns") }}
        where {{ ca_in_period("usage_date", ca_advice_period()) }}
    ),

    shares as (
        select
            action_key,
            kind,
            team,
            resource_name,
            sum(sum(cost)) over (partition by action_key, team) as team_cost,
            sum(sum(cost)) over (partition by action_key) as total_cost,
            sum(cost) as cost
        from members
        inner join member_costs using (member_id)
        group by action_key, kind, team, resource_name
    ),

    shares_in_order as (
        select
            *,
            row_number() over (
                partition by action_key
                order by team_cost desc, coalesce(team, ''), cost desc, resource_name
            ) as cost_rank,
            min(coalesce(team, '')) over (partition by action_key)
            != max(coalesce(team, '')) over (partition by action_key) as has_several_teams
        from shares
    )

select
    action_key,
    case when kind != 'idle' or team_cost * 5 >= total_cost * 4 then team end as team,
    resource_name as main_resource_name,
    kind = 'idle' or has_several_teams as includes_other_teams
from shares_in_order
where cost_rank = 1
