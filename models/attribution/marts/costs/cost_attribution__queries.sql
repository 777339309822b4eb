-- One row per query, also one that cost nothing or has not been billed yet.
{{ ca_build_as("view") }}

with
    queries as (
        select
            {{ ca_workload_key() }} as workload_key,
            {{ ca_queries_table().columns | reject("eq", "workload_key") | join(", ") }}
        from {{ ref("cost_attribution__archive_queries") }}
    ),

    owners as (select * from {{ ref("int_cost_attribution__owners") }}),

    allocations as (
        select *, {{ ca_cost_of("quantity_nanos", ca_unit_price("allocated")) }} as cost
        from {{ ref("int_cost_attribution__allocations") }} as allocated
        where query_id is not null
    ),

    costs as (
        select
            query_date,
            query_scope,
            query_id,
            max(case when allocated_by != 'direct' then resource_name end) as resource_name,
            -- Quantities in different units are never added.
            case
                when min(allocations.unit) = max(allocations.unit) then max(allocations.unit)
            end as unit,
            case
                when min(allocations.unit) = max(allocations.unit) then sum(quantity_nanos)
            end as quantity_nanos,
            sum(cost) as cost,
            count(cost) < count(*) as has_unpriced_usage
        from allocations
        group by query_date, query_scope, query_id
    ),

    queries_with_cost as (
        select
            queries.*,
            coalesce(queries.resource_name, costs.resource_name) as known_resource_name,
            case when costs.query_id is null then queries.metered_unit else costs.unit end as unit,
            costs.quantity_nanos,
            costs.cost,
            costs.has_unpriced_usage,
            -- A statement that is its own bill, and does not show it, is unknown and not free.
            costs.query_id is null
            and (queries.metered_basis is null or queries.metered_nanos is not null) as is_free
        from queries
        left join
            costs
            on queries.usage_date = costs.query_date
            and queries.query_scope = costs.query_scope
            and queries.query_id = costs.query_id
    )

select
    queries_with_cost.query_id,
    queries_with_cost.usage_date,
    queries_with_cost.started_at,
    queries_with_cost.ended_at,
    queries_with_cost.known_resource_name as resource_name,
    owners.category,
    owners.tool,
    queries_with_cost.asset_id,
    queries_with_cost.pattern_id,
    owners.node_id,
    owners.node_name,
    owners.materialization,
    queries_with_cost.invocation_id,
    {{ ca_owner_columns("owners") }},
    owners.owner_source,
    queries_with_cost.user_name,
    queries_with_cost.role_name,
    queries_with_cost.status,
    queries_with_cost.error_code,
    {{ ca_as_seconds("queries_with_cost.queued_ms") }} as queued_seconds,
    {{ ca_as_seconds("queries_with_cost.execution_ms") }} as execution_seconds,
    queries_with_cost.bytes_scanned,
    queries_with_cost.bytes_spilled,
    queries_with_cost.unit,
    {{ ca_from_nanos("case when queries_with_cost.is_free then 0 else queries_with_cost.quantity_nanos end") }}
    as quantity,
    case when queries_with_cost.is_free then 0 else queries_with_cost.cost end as cost,
    coalesce(
        queries_with_cost.has_unpriced_usage, not queries_with_cost.is_free
    ) as has_unpriced_usage,
    {{ ca_is_provisional_end(ca_to_epoch_ms("queries_with_cost.ended_at")) }} as is_provisional,
    {{ ca_currency_literal() }} as currency
from queries_with_cost
left join owners on {{ ca_is_owner_of("queries_with_cost") }}
