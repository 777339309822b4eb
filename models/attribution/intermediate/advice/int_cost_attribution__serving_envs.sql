-- The environments whose builds serve readers: those that write the relations of this target. Where
-- history names no relations, they are known by their name, or else by building on the most days.
{{ ca_build_as("table") }}

with
    spans as (
        select workload_key, usage_date, max(target_relation) as target_relation
        from {{ ref("int_cost_attribution__busy_spans") }}
        where
            {{ ca_in_period("usage_date", ca_advice_period()) }}
            and workload_key is not null
            and lower(coalesce(triggered_by, '')) not like '%request%'
        group by workload_key, usage_date
    ),

    envs as (
        select
            coalesce(owners.env, '') as env,
            count(distinct spans.usage_date) as build_days,
            count(spans.target_relation) as write_count,
            count(
                case
                    when
                        {{ ca_without_temporary_suffix("lower(spans.target_relation)") }}
                        = nodes.relation_key
                    then 1
                end
            ) as own_write_count
        from spans
        inner join
            {{ ref("int_cost_attribution__owners") }} as owners on {{ ca_is_owner_of("spans") }}
        inner join
            {{ ref("cost_attribution__archive_nodes") }} as nodes on owners.node_id = nodes.node_id
        where nodes.package_name != 'cost_attribution'
        group by 1
    ),

    envs_with_evidence as (
        select
            *,
            case
                when own_write_count * 2 > write_count
                then 3
                when lower(env) like 'prod%' or lower(env) like 'prd%'
                then 2
                when env = {{ ca_text_literal(target.name) }}
                then 1
                else 0
            end as evidence
        from envs
    ),

    envs_in_order as (
        select
            env,
            rank() over (
                order by evidence desc, case when evidence = 0 then build_days else 0 end desc
            ) as place
        from envs_with_evidence
    )

select env
from envs_in_order
where place = 1
