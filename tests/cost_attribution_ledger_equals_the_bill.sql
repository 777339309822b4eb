-- Hours whose ledger rows do not sum to the archived bill, and settled days that differ from the
-- source.
{{ config(enabled=ca_is_supported()) }}

with
    parts as (
        select resource_id, usage_hour, unit, {{ ca_from_nanos("quantity_nanos") }} as quantity
        from {{ ca_finished_model("cost_attribution__archive_charges") }}

        union all

        select resource_id, usage_hour, unit, - quantity
        from {{ ca_finished_model("cost_attribution__ledger") }}
        where allocated_by not in ('per_query', 'estimate')
    )

select
    resource_id as resource,
    {{ ca_utc_date("usage_hour") }} as usage_date,
    unit,
    'ledger' as reason,
    sum(quantity) as difference
from parts
group by resource_id, usage_hour, unit
having sum(quantity) != 0

union all

select resource_name, usage_date, unit, coalesce(difference_reason, 'ledger'), difference
from {{ ca_finished_model("cost_attribution__reconciliation") }}
where difference != 0 and not is_provisional
