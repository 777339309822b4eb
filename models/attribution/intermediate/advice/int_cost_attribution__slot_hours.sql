-- One row per recent billed hour of a pool of slots and SKU. A baseline or a commitment is fixed,
-- and using less does not change it.
{{ ca_build_as("view") }}

{% set on_slots = ca_in_period("usage_date", ca_advice_period()) ~ " and service = 'compute' and unit = 'slot_hour'" %}
{% set day = "partition by lower(resource_id), sku, usage_date" %}

with
    used as (
        select charge_key, sum(quantity_nanos) as used_nanos
        from {{ ref("int_cost_attribution__shared_allocations") }}
        where {{ on_slots }} and coalesce(remainder, '') != 'idle'
        group by charge_key
    )

select
    lower(resource_id) as resource_id,
    resource_name,
    sku,
    {{ ca_hour_number(ca_to_epoch_ms("usage_hour")) }} as hour_number,
    quantity_nanos,
    coalesce(used_nanos, 0) as used_nanos,
    case
        when autoscaled_nanos is not null
        then quantity_nanos - autoscaled_nanos
        -- An hour that format 2 archived does not say, so what is billed all day counts as fixed.
        when count(*) over ({{ day }}) >= 24
        then min(quantity_nanos) over ({{ day }})
        else 0
    end as fixed_nanos,
    {{ ca_as_type(ca_unit_price("charges"), "double") }} / 1000000000 as cost_per_nano
from {{ ref("cost_attribution__archive_charges") }} as charges
left join used using (charge_key)
where {{ on_slots }} and quantity_nanos > 0
