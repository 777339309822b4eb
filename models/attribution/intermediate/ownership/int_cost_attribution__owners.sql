-- One row per workload and period in which it has one owner, with where that owner came from. It
-- is rebuilt on every run, so a change to a rule or to the project reaches all history.
{{ ca_build_as("table") }}

with
    spellings as (select * from {{ ref("int_cost_attribution__spellings") }}),

    tagged as (select * from {{ ref("int_cost_attribution__tagged_owners") }}),

    exposures as (select * from {{ ref("int_cost_attribution__asset_exposures") }} where is_first),

    -- An exposure that was deleted keeps its asset's past, and the days after it have no exposure.
    exposure_periods as (
        select asset_id, team, cost_center, {{ ca_null_as("date") }} as first_date, last_date
        from exposures
        union all
        select
            asset_id, null, null, {{ ca_numbered_date(ca_date_number("last_date") ~ " + 1") }}, null
        from exposures
        where last_date is not null
    ),

    ruled as (
        select
            tagged.*,
            greatest(
                coalesce(periods.first_date, tagged.node_first_date),
                coalesce(exposures.first_date, tagged.node_first_date),
                tagged.node_first_date
            ) as period_first_date,
            least(
                coalesce(periods.last_date, tagged.node_last_date),
                coalesce(exposures.last_date, tagged.node_last_date),
                tagged.node_last_date
            ) as period_last_date,
            periods.rule_name,
            exposures.team as exposure_team,
            exposures.cost_center as exposure_cost_center,
            {% for key in ca_hierarchy_keys() %}
                case when periods.overrides then periods.{{ key }} end as forced_{{ key }},
                periods.{{ key }} as ruled_{{ key }},
            {% endfor %}
            coalesce(
                case when periods.overrides then periods.team end,
                tagged.team,
                exposures.team,
                periods.team,
                case
                    when
                        tagged.is_known_node
                        or (exposures.asset_id is not null and exposures.first_date is null)
                        or (
                            tagged.tool = 'dbt'
                            and tagged.default_project_name = {{ ca_text_literal(project_name) }}
                        )
                    then {{ ca_text_literal(ca_setting("default_team")) }}
                end
            ) as final_team
        from tagged
        left join
            {{ ref("int_cost_attribution__rule_matches") }} as matches
            on tagged.workload_key = matches.workload_key
        left join
            {{ ref("int_cost_attribution__rule_periods") }} as periods
            on coalesce(matches.undated_rule, 0) = periods.undated_key
            and matches.dated_rules = periods.dated_rules
        -- An exposure says more of its asset than a rule does that does not name the asset.
        left join
            exposure_periods as exposures
            on tagged.asset_id = exposures.asset_id
            and not (coalesce(periods.names_asset, false) and periods.team is not null)
    ),

    centered as (
        select
            *,
            coalesce(
                forced_cost_center,
                {{ ca_cost_center_if_for("final_team", "cost_center", "team") }},
                {{ ca_cost_center_if_for("final_team", "exposure_cost_center", "exposure_team") }},
                {{ ca_cost_center_if_for("final_team", "ruled_cost_center", "ruled_team") }},
                {{ ca_implied_cost_center("final_team") }}
            ) as final_cost_center
        from ruled
        -- A workload needs no owner before its first query, or after its last one has ended.
        where
            period_last_date >= first_date
            and period_first_date <= least(last_date, period_last_date)
    )

select
    whole_workload_key as workload_key,
    period_first_date as first_date,
    period_last_date as last_date,
    category,
    tool,
    asset_id,
    node_id,
    node_name,
    materialization,
    parent_id,
    teams.spelling as team,
    cost_centers.spelling as cost_center,
    {% for key in ["project_name", "env"] %}
        coalesce(forced_{{ key }}, {{ key }}, ruled_{{ key }}, default_{{ key }}) as {{ key }},
    {% endfor %}
    {% for key, column in ca_tag_columns().items() %}
        {{ ca_object_text(ca_parse_object("tags"), key) }} as {{ column }},
    {% endfor %}
    case
        when coalesce(forced_team, team) is null and exposure_team is not null
        then 'exposure'
        when coalesce(forced_team, case when team is null then ruled_team end) is not null
        then concat('rule:', rule_name)
        when team is null and final_team is not null
        then 'default_team'
        else owner_source
    end as owner_source
from centered
left join
    spellings as teams
    on teams.tag_key = 'team'
    and {{ ca_name_key("final_team") }} = teams.name_key
left join
    spellings as cost_centers
    on cost_centers.tag_key = 'cost_center'
    and {{ ca_name_key("final_cost_center") }} = cost_centers.name_key
