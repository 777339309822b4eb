-- One row per query or remainder, service and hour. Each hour's rows sum to its bill.
{{ ca_build_as("view") }}

with
    allocations as (
        select * from {{ ref("int_cost_attribution__allocations") }} where quantity_nanos != 0
    ),

    owners as (select * from {{ ref("int_cost_attribution__owners") }})

select
    allocations.usage_date,
    allocations.usage_hour,
    allocations.resource_id,
    coalesce(allocations.item_name, allocations.resource_name) as resource_name,
    allocations.service,
    nullif(allocations.sku, '') as sku,
    {{ ca_ledger_category("allocations", "owners") }} as category,
    allocations.query_id,
    allocations.invocation_id,
    owners.tool,
    owners.node_id,
    {{ ca_owner_columns("owners") }},
    coalesce(owners.owner_source, 'unowned') as owner_source,
    allocations.allocated_by,
    allocations.includes_idle,
    allocations.allocated_by = 'provisional_time'
    or (
        allocations.allocated_by = 'direct'
        and {{ ca_is_provisional_direct("allocations.usage_date") }}
    )
    or {{ ca_is_provisional_hour("allocations.usage_hour") }} as is_provisional,
    allocations.unit,
    {{ ca_from_nanos("allocations.quantity_nanos") }} as quantity,
    {{ ca_unit_price("allocations") }} as unit_price,
    {{ ca_price_source("allocations") }} as price_source,
    {{ ca_cost_of("allocations.quantity_nanos", ca_unit_price("allocations")) }} as cost,
    {{ ca_currency_literal() }} as currency
from allocations
left join owners on {{ ca_is_owner_of("allocations") }}
