-- One row per exposure that the project has had, with its owner. That is the team in its `meta`, or
-- else its `owner.name` if a team has that name.
with
    exposures as (
        select *, {{ ca_parse_object("own_tags") }} as own_object
        from {{ ref("cost_attribution__archive_nodes") }}
        where resource_type = 'exposure'
    ),

    teams as (
        select {{ ca_short_hash_of("name_key") }} as name_hash, spelling
        from {{ ref("int_cost_attribution__spellings") }}
        where tag_key = 'team'
    )

select
    exposures.node_id as exposure_id,
    coalesce(exposures.label, exposures.node_name) as label,
    exposures.is_current,
    exposures.seen_at,
    exposures.asset_references,
    coalesce({{ ca_object_text("exposures.own_object", "team") }}, teams.spelling) as team,
    {{ ca_object_text("exposures.own_object", "cost_center") }} as cost_center
from exposures
left join teams on exposures.owner_hash = teams.name_hash
