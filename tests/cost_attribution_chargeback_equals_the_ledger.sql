-- Months whose lines, less what comes from the invoice, are not the ledger rounded once. A closed
-- month keeps its own prices, and so is held to its statements instead.
{{ config(enabled=ca_is_supported()) }}

with
    chargeback as (select * from {{ ca_finished_model("cost_attribution__chargeback") }}),

    parts as (
        select {{ ca_month_of("usage_date") }} as usage_month, round(sum(cost), 2) as cost
        from {{ ca_finished_model("cost_attribution__daily_costs") }}
        group by 1
        union all
        select usage_month, invoice_cost - total_cost
        from chargeback
    )

select usage_month, sum(cost) as difference
from parts
left join
    (select distinct usage_month as closed_month from chargeback where status = 'closed') as closed
    on usage_month = closed_month
where closed_month is null
group by usage_month
having sum(cost) != 0
