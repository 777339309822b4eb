select team, budget, coalesce(forecast_cost, cost_to_date) as forecast_cost
from {{ ca_mart('forecast') }}
where budget is not null
