-- One row per asset and exposure that names it. The first of an asset's exposures is its owner.
{{ ca_build_as("table") }}

with
    assets as (
        select distinct asset_id
        from {{ ref("int_cost_attribution__workloads") }}
        where asset_id is not null
    ),

    asset_names as (
        select asset_id, {{ ca_short_hash_of("lower(asset_id)") }} as name_hash
        from assets
        union all
        select asset_id, {{ ca_short_hash_of("lower(" ~ ca_own_id("asset_id") ~ ")") }}
        from assets
    ),

    exposures as (
        select *
        from {{ ref("int_cost_attribution__exposure_owners") }}
        where asset_references is not null
    ),

    exposure_references as ({{ ca_with_each_item("exposures", "asset_references", "name_hash") }}),

    matches as (
        select distinct asset_id, exposure_id, label, is_current, seen_at, team, cost_center
        from asset_names
        inner join exposure_references using (name_hash)
    )

select
    asset_id,
    exposure_id,
    label as asset_name,
    team,
    cost_center,
    case when not is_current then {{ ca_utc_date("seen_at") }} end as last_date,
    row_number() over (partition by asset_id order by is_current desc, team is null, exposure_id)
    = 1 as is_first
from matches
