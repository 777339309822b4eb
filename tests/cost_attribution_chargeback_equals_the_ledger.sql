-- Months whose lines, other than the invoice's own, are not the ledger rounded once.
{{ config(enabled=ca_is_supported()) }}

with
    parts as (
        select {{ ca_month_of("usage_date") }} as usage_month, round(sum(cost), 2) as cost
        from {{ ca_finished_model("cost_attribution__daily_costs") }}
        group by 1

        union all

        select usage_month, - total_cost
        from {{ ca_finished_model("cost_attribution__chargeback") }}
        where line_type != 'not_in_ledger'
    )

select usage_month, sum(cost) as difference
from parts
group by usage_month
having sum(cost) != 0
