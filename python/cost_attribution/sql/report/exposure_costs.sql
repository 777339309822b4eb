{# What feeds an exposure can belong to any team, so a team's page has none of it. #}
{% include 'report/_scope.sql' %}
select exposure_id, monthly_cost, exclusive_monthly_cost
from {{ ca_mart('exposure_costs') }}
{% if teams %} where 1 = 0 {% endif %}
