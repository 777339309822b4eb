-- Teams whose direct and shared cost has passed their monthly budget, in a month that is still
-- open.
{{ config(enabled=ca_is_configured("budgets")) }}

with
    budgets as (
        {{ ca_literal_rows({"team": "text", "budget": "cost"}, ca_setting("budgets").items() | list) }}
    )

select chargeback.usage_month, budgets.team, budgets.budget, sum(chargeback.total_cost) as spent
from {{ ref("cost_attribution__chargeback") }} as chargeback
inner join budgets on lower(chargeback.team) = lower(budgets.team)
where chargeback.is_open
group by chargeback.usage_month, budgets.team, budgets.budget
having sum(chargeback.total_cost) > budgets.budget
