{% include 'report/_scope.sql' %}
select distinct usage_date
from {{ ca_mart('daily_costs') }}
where {{ is_provisional_day }} and {{ in_period }}
