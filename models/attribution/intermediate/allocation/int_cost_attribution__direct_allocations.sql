-- One row per charge that queries do not share, and per table, task, pipe or query to which the
-- warehouse itemizes it. What is not itemized goes to the charge's own owner.
{{ ca_build_as("daily", cluster_by="resource_id") }}

with
    charges as (select * from {{ ref("int_cost_attribution__direct_charges") }}),

    parts as (select * from {{ ref("int_cost_attribution__charge_parts") }}),

    items as (
        select * from {{ ref("cost_attribution__archive_items") }} where {{ ca_on_pending_days() }}
    ),

    queries as (
        select
            usage_date as query_date,
            query_scope,
            query_id,
            invocation_id,
            pattern_id,
            {{ ca_workload_key() }} as query_workload,
            row_number() over (
                partition by query_id order by usage_date desc, query_scope
            ) as recency
        from {{ ref("cost_attribution__archive_queries") }}
        where {{ ca_ran_on_pending_days() }} and query_id in (select query_id from items)
    ),

    {% set part_columns = ["item_name", "item_relation", "item_tags", "query_date", "query_scope", "query_id", "invocation_id", "pattern_id", "query_workload"] %}
    parts_with_query as (
        select
            parts.part_key,
            parts.item_name,
            parts.item_relation,
            parts.item_tags,
            parts.part_nanos,
            queries.query_date,
            queries.query_scope,
            queries.query_id,
            queries.invocation_id,
            queries.pattern_id,
            queries.query_workload
        from parts
        left join queries on parts.query_id = queries.query_id and queries.recency = 1
        where parts.part_nanos != 0
    ),

    part_totals as (
        select part_key, {{ part_columns | join(", ") }}, sum(part_nanos) as total_nanos
        from parts_with_query
        group by part_key, {{ part_columns | join(", ") }}
    ),

    parts_with_charge as (
        select
            {{ (ca_allocated_charge_columns() | list + part_columns) | join(", ") }},
            coalesce(item_relation, node_relation) as node_relation,
            coalesce(item_tags, tags, resource_tags) as tags,
            user_name,
            workspace_id,
            total_nanos as quantity_nanos
        from part_totals
        inner join charges on part_key = charge_key
    ),

    allocations as (
        select
            *,
            case when query_id is null then 'unattributed' end as remainder,
            coalesce(query_workload, {{ ca_direct_workload_key() }}) as workload_key,
            'direct' as allocated_by,
            false as includes_idle
        from parts_with_charge
    )

    {{ ca_rows_of_days("allocations", ca_merged(ca_allocation_columns(), {"item_name": "text", "node_relation": "text", "tags": "text", "user_name": "text", "workspace_id": "text"})) }}
