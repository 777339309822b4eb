-- The usage and the number of the queries that are in no dbt run, by day, workload and pattern.
-- Most patterns run once, so the small ones of a resource and day are folded into a rest.
{{ ca_build_as("daily", by_start_day=true, cluster_by="resource_id") }}
{% set least_share, least_share_if_repeated = 0.005, 0.001 %}
{% set usage = {
    "resource_name": "text", "sku": "text", "unit": "text", "list_price": "price", "list_currency": "text",
} %}
{% set keys = "usage_date, resource_id, workload_key" %}

with
    -- As in the ledger, usage falls on its own day, and a query counts on the day it started.
    entries as (
        select
            {{ keys }},
            pattern_id,
            {{ usage | join(", ") }},
            query_id,
            quantity_nanos,
            case when quantity_nanos is null then 1 else 0 end as unmeasured_count,
            0 as query_count
        from {{ ref("int_cost_attribution__allocations") }}
        where {{ ca_on_pending_days() }} and remainder is null and invocation_id is null

        union all

        select
            usage_date,
            resource_id,
            {{ ca_workload_key() }},
            pattern_id,
            {% for column, type in usage.items() %}
                {{ column if column == "resource_name" else ca_null_as(type) }},
            {% endfor %}
            -- A write that only lineage shows has no id that could be looked up.
            case when coalesce(statement_type, '') != 'WRITE' then query_id end,
            {{ ca_null_as("bigint") }},
            case when metered_basis is not null and metered_nanos is null then 1 else 0 end,
            1
        from {{ ref("cost_attribution__archive_queries") }}
        where {{ ca_on_pending_days() }} and invocation_id is null
    ),

    {% set totals %}
        max(query_id) as query_id,
        sum(quantity_nanos) as quantity_nanos,
        sum(unmeasured_count) as unmeasured_count,
        sum(query_count) as query_count
    {% endset %}
    patterns as (
        select {{ keys }}, pattern_id, {{ usage | join(", ") }}, {{ totals }}
        from entries
        group by {{ keys }}, pattern_id, {{ usage | join(", ") }}
    ),

    {% set of_resource = "partition by usage_date, lower(resource_id)" %}
    patterns_with_share as (
        select
            *,
            {{ ca_as_type("sum(quantity_nanos) over (" ~ of_resource ~ ", pattern_id)", "double") }}
            / nullif(sum(quantity_nanos) over ({{ of_resource }}), 0) as pattern_share,
            sum(query_count) over ({{ of_resource }}, pattern_id) > 1 as is_repeated,
            -- The bill can call a resource by another name than its queries do.
            coalesce(
                case when unit is not null then resource_name end,
                max(case when unit is not null then resource_name end) over ({{ of_resource }}),
                resource_name
            ) as billed_name
        from patterns
    ),

    folded_patterns as (
        select
            {{ keys }},
            case
                when
                    pattern_share >= {{ least_share }}
                    or (is_repeated and pattern_share >= {{ least_share_if_repeated }})
                then pattern_id
            end as pattern_id,
            billed_name as resource_name,
            {{ usage | reject("eq", "resource_name") | join(", ") }},
            query_id,
            quantity_nanos,
            unmeasured_count,
            query_count
        from patterns_with_share
    ),

    pattern_usage as (
        select {{ keys }}, pattern_id, {{ usage | join(", ") }}, {{ totals }}
        from folded_patterns
        group by {{ keys }}, pattern_id, {{ usage | join(", ") }}
    )

    {{ ca_rows_of_days("pattern_usage", ca_merged(usage, {
        "usage_date": "date", "resource_id": "text", "workload_key": "text", "pattern_id": "text", "query_id": "text",
        "quantity_nanos": "bigint", "unmeasured_count": "bigint", "query_count": "bigint",
    })) }}
