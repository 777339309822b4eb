{# The bars of each node's chart. #}
{% include 'report/_scope.sql' %}
{% include 'report/_measures.sql' %}
select node_id, {{ bar }} as bar, sum({{ amount }}) as amount
from {{ ca_mart('daily_costs') }}
where {{ in_period }} and {{ is_selected }} and {{ has_page }}
group by 1, 2
