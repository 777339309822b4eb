{# Each node that has a page, and tests by their materialization. #}
{% include 'report/_scope.sql' %}
{% include 'report/_measures.sql' %}
select
    {{ category }} as category,
    case when {{ has_page }} then node_id end as node_id,
    case when {{ has_page }} then node_name end as node_name,
    materialization,
    team,
    env,
    service,
    sum({{ amount }}) as amount,
    sum(query_count) as queries,
    sum(execution_seconds) as seconds_executing
from {{ ca_mart('daily_costs') }}
where {{ in_period }} and {{ is_selected }}
group by 1, 2, 3, 4, 5, 6, 7
