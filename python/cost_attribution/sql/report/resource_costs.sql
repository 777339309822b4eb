{# The bars of each warehouse's chart. #}
{% include 'report/_scope.sql' %}
{% include 'report/_measures.sql' %}
with used as (
    select
        coalesce(resource_name, resource_id) as resource_name, {{ category }} as category, {{ bar }} as bar,
        unit, {{ ca_from_nanos('quantity_nanos') }} as quantity, cost
    from {{ ca_model_relation('int_cost_attribution__priced_usage') }}
    where {{ in_period }} and {{ is_selected }} and unit is not null
)

select resource_name, category, bar, sum({{ amount }}) as amount
from used
where resource_name != ''
group by resource_name, category, bar
