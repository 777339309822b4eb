-- Fails when too little of the last 30 days' cost has a team. Idle cost, which is shared out
-- whoever owns the queries, does not count either way.
{{ config(enabled=ca_is_configured("coverage_floor")) }}

with
    totals as (
        select
            {{ ca_as_type("sum(owned_cost)", "double") }} as owned,
            {{ ca_as_type("sum(owned_cost + unowned_cost - idle_cost)", "double") }} as used
        from {{ ca_finished_model("cost_attribution__coverage") }}
        where {{ ca_in_30_days_to_now() }}
    )

select owned / nullif(used, 0) as owned_share
from totals
where owned < used * {{ ca_setting("coverage_floor") }}
