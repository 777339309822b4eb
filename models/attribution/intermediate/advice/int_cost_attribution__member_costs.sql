-- The daily cost of all that advice can have as a member: a node, a stored table's workload, a
-- series
-- or a resource. Of a warehouse it is the idle part, and of a pool of slots all.
with
    member_kinds as (
        {{ ca_literal_rows({"member_kind": "text"}, [["node"], ["storage"], ["resource"]]) }}
    )

select
    case
        member_kind
        when 'node'
        then node_id
        when 'storage'
        then workload_key
        else lower(resource_id)
    end as member_id,
    {{ ca_date_number("usage_date") }} as day_number,
    coalesce(env, '') as env,
    service,
    {{ ca_as_type("cost", "double") }} as member_cost
from {{ ref("int_cost_attribution__priced_usage") }}
cross join member_kinds as kinds
where
    cost is not null
    and usage_date <= {{ ca_date_literal(ca_advice_period()[1]) }}
    and case
        member_kind
        when 'node'
        then node_id is not null
        when 'storage'
        then service = 'storage'
        else category = 'idle' or (service = 'compute' and unit = 'slot_hour')
    end

union all

select
    {{ ca_series_id() }},
    {{ ca_date_number("usage_date") }},
    '',
    'compute',
    {{ ca_as_type("cost", "double") }}
from {{ ref("int_cost_attribution__priced_patterns") }}
where cost is not null and usage_date <= {{ ca_date_literal(ca_advice_period()[1]) }}
