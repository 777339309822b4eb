-- Queries with two shares of one charge, with two bills of their own, or with both a share and a
-- bill.
{{ config(enabled=ca_is_supported()) }}

select query_date, query_scope, query_id, count(*) as row_count
from {{ ref("int_cost_attribution__allocations") }}
where quantity_nanos != 0 and query_id is not null
group by query_date, query_scope, query_id
having count(*) > greatest(1, count(distinct charge_key))
