{% include 'report/_scope.sql' %}
select usage_month, team, spent as amount, budget, spent > budget as is_over_budget
from {{ ca_model_relation('int_cost_attribution__team_months') }}
where budget is not null and {{ is_team }}
order by usage_month, team
