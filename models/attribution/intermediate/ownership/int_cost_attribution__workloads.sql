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
    ),

    direct as (
        select
            workload_key,
            max(service) as service,
            max(coalesce(item_name, resource_name)) as resource_name,
            max(node_relation) as node_relation,
            max(tags) as tags,
            max(user_name) as user_name,
            max(workspace_id) as workspace_id,
            min(usage_date) as first_date,
            max(usage_date) as last_date
        from {{ ref("int_cost_attribution__direct_allocations") }}
        where bookmark is null and query_id is null
        group by workload_key
    )

select
    activity.workload_key,
    activity.{{ columns | join(", activity.") }},
    activity.listed_tags as tags,
    'compute' as service,
    {{ ca_null_as("text") }} as workspace_id,
    true as is_query,
    lifetimes.first_date,
    lifetimes.last_date,
    activity.last_started_at,
    activity.written_relation,
    activity.asset_id
from activity
inner join
    lifetimes
    on activity.workload_key = lifetimes.workload_key
    and activity.usage_date = lifetimes.last_start_date

union all

-- The vendor's tags on a charge count as a run's tags do.
{% set known = {"resource_name": "resource_name", "node_relation": "node_relation", "user_name": "user_name"} %}
{% for key in ca_hierarchy_keys() %}
    {% set value = ca_object_text(ca_parse_object("tags"), key) %}
    {% do known.update({key: value, key ~ "_level": "case when " ~ value ~ " is not null then 'run' end"}) %}
{% endfor %}
select
    workload_key,
    {% for column in columns %} {{ known.get(column, "null") }}, {% endfor %}
    tags,
    service,
    workspace_id,
    false,
    first_date,
    last_date,
    null,
    null,
    null
from direct
