-- One row per piece of advice that was ever listed, as it was first listed, and what became of it.
-- depends_on: {{ ref("cost_attribution__archive_days") }}
{{ ca_build_as("archive") }}
{% set today = ca_date_literal(ca_days_ago(0)) %}
{% set first_listing = ca_advice_table().columns | reject("in", ["bill_share", "delisted_on", "acted_on"]) | join(", ") %}

with
    stored_advice as (
        select * from {{ ca_last_run("cost_attribution__archive_advice") }} as last_run
    ),

    listed_advice as (
        select
            action_key,
            kind,
            method,
            node_id,
            job,
            coalesce(resource_name, main_resource_name) as resource_name,
            asset_id,
            pattern_id,
            team,
            member_ids,
            case when saving != 0 then saving end as predicted_saving,
            bill_share,
            is_upper_bound,
            coalesce(includes_other_teams, false) as includes_other_teams,
            since_ms,
            suspend_minutes,
            {{ today }} as first_listed_on
        from {{ ref("int_cost_attribution__advice") }}
        left join {{ ref("int_cost_attribution__advice_owners") }} using (action_key)
    ),

    listings as (
        select action_key, bill_share as latest_share, true as is_listed from listed_advice
    ),

    -- For eight weeks a day of action can still prove wrong, as when a job had only paused.
    records as (
        select
            {{ first_listing }},
            coalesce(case when acted_on is null then latest_share end, bill_share) as bill_share,
            case when is_listed is null then coalesce(delisted_on, {{ today }}) end as delisted_on,
            case
                when
                    acted_on < {{ ca_date_literal(ca_days_ago(56)) }}
                    or method in ('regression', 'auto_suspend')
                then acted_on
            end as certain_on
        from stored_advice
        left join listings using (action_key)

        union all

        select {{ first_listing }}, bill_share, null, null
        from listed_advice
        where action_key not in (select action_key from stored_advice)
    )

select {{ first_listing }}, bill_share, delisted_on, coalesce(certain_on, acted_on) as acted_on
from records
left join {{ ref("int_cost_attribution__acted_advice") }} using (action_key)
