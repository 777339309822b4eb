-- Negative shares of a charge that is not itself negative.
{{ config(enabled=ca_is_supported()) }}

select
    allocations.usage_hour,
    allocations.resource_name,
    allocations.query_id,
    allocations.quantity_nanos
from {{ ca_finished_model("int_cost_attribution__allocations") }} as allocations
left join
    {{ ca_finished_model("cost_attribution__archive_charges") }} as charges
    on allocations.charge_key = charges.charge_key
where allocations.quantity_nanos < 0 and coalesce(charges.quantity_nanos, 0) >= 0
