-- One row per kind of query or of direct charge. Owners are worked out for these few, and not for
-- every query.
{{ ca_build_as("table") }}
{% set columns = ca_workload_columns() %}

with
    activity as (
        select * from {{ ref("int_cost_attribution__daily_activity") }} where bookmark is null
    ),

    lifetimes as (
        select
            workload_key,
            min(usage_date) as first_date,
            max(usage_date) as last_start_date,
            {{ ca_utc_date("max(last_ended_at)") }} as last_date
        from activity
        group by workload_key
    )

select
    activity.workload_key,
    activity.{{ columns | join(", activity.") }},
    activity.listed_tags as tags,
    'compute' as service,
    true as is_query,
    lifetimes.first_date,
    lifetimes.last_date,
    activity.last_started_at
from activity
inner join
    lifetimes
    on activity.workload_key = lifetimes.workload_key
    and activity.usage_date = lifetimes.last_start_date

union all

select
    {{ ca_direct_workload_key() }},
    {% for column in columns %}
        {{ "max(" ~ column ~ ")" if column in ("resource_id", "resource_name", "node_relation") else "null" }},
    {% endfor %}
    null,
    max(service),
    false,
    min(usage_date),
    max(usage_date),
    null
from {{ ref("cost_attribution__archive_charges") }}
where quantity_nanos != 0 and not {{ ca_is_shared_service() }}
group by 1
