-- One row per day, resource, team, tool, asset and pattern of the queries outside dbt.
{{ ca_build_as("view") }}
{% set grain = "usage_date, resource_name, team, tool, asset_id, pattern_id" %}

with
    patterns as (select * from {{ ref("int_cost_attribution__priced_patterns") }}),

    exposures as (select * from {{ ref("int_cost_attribution__asset_exposures") }} where is_first),

    days as (select * from {{ ref("cost_attribution__archive_days") }}),

    totals as (
        select
            {{ grain }},
            cast(sum(query_count) as bigint) as query_count,
            max(query_id) as example_query_id,
            sum(cost) as known_cost,
            count(unit) as used_rows,
            count(cost) < count(unit) or sum(unmeasured_count) > 0 as has_unpriced_usage
        from patterns
        group by {{ grain }}
    )

select
    totals.usage_date,
    totals.resource_name,
    totals.team,
    totals.tool,
    totals.asset_id,
    exposures.asset_name,
    exposures.exposure_id,
    totals.pattern_id,
    totals.pattern_id is null as is_rest,
    totals.query_count,
    case
        when totals.used_rows = 0 and not totals.has_unpriced_usage then 0 else totals.known_cost
    end as cost,
    totals.example_query_id,
    totals.has_unpriced_usage,
    {{ ca_is_unsettled("days") }} as is_provisional,
    {{ ca_currency_literal() }} as currency
from totals
left join exposures on totals.asset_id = exposures.asset_id
left join days on totals.usage_date = days.usage_date
