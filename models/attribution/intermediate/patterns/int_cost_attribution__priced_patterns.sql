-- The daily usage of each pattern outside dbt, with today's prices and owners.
with
    pattern_usage as (
        select * from {{ ref("int_cost_attribution__pattern_usage") }} where bookmark is null
    ),

    owners as (select * from {{ ref("int_cost_attribution__owners") }})

select
    pattern_usage.usage_date,
    coalesce(pattern_usage.resource_name, pattern_usage.resource_id) as resource_name,
    owners.team,
    owners.owner_source,
    owners.tool,
    owners.asset_id,
    pattern_usage.pattern_id,
    pattern_usage.query_id,
    pattern_usage.query_count,
    pattern_usage.unmeasured_count,
    pattern_usage.unit,
    {{ ca_cost_of("pattern_usage.quantity_nanos", ca_unit_price("pattern_usage")) }} as cost
from pattern_usage
inner join owners on {{ ca_is_owner_of("pattern_usage") }}
where owners.category = 'other_query'
