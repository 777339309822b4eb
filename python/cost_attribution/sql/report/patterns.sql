{# The spend outside dbt. The mart has no project or environment. `bar` is null before the period. #}
{% include 'report/_scope.sql' %}
{% include 'report/_compared.sql' %}
with selected as (
    select
        coalesce(tool, {{ unknown_tool }}) as tool, asset_id, asset_name, exposure_id, pattern_id,
        team, resource_name, query_count, cost, example_query_id,
        case when {{ in_period }} then {{ bar }} end as bar,
        {{ compared_side }} as side
    from {{ ca_mart('patterns') }}
    where {{ in_both_periods }} and {{ is_team }}
)

select
    tool, asset_id, pattern_id, team, resource_name, bar,
    max(asset_name) as asset_name, max(exposure_id) as exposure_id, max(example_query_id) as example_query_id,
    sum(query_count) as queries, sum(cost) as amount,
    coalesce(sum(case side when 'after' then cost when 'before' then -cost end), 0) as cost_change
from selected
group by tool, asset_id, pattern_id, team, resource_name, bar
