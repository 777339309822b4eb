{# The assets and patterns that moved most with each unusual day, against their mean in the four weeks before. #}
{% include 'report/_scope.sql' %}
{% set history_start = ca_date_number(ca_date_literal(first_row.history.first_date)) %}
with
    unusual as (
        select
            usage_date as unusual_date, resource_name as unusual_resource, {{ ca_date_number('usage_date') }} as unusual_day,
            case when direction = 'rise' then 1 else -1 end as sign_of_day
        from {{ ca_mart('anomalies') }}
        where {{ in_period }} and {{ is_team }}
    ),

    used as (
        select
            resource_name, {{ ca_date_number('usage_date') }} as day_number, coalesce(tool, {{ unknown_tool }}) as tool, asset_id,
            case when asset_id is null then pattern_id end as pattern_id, query_count, {{ ca_as_type('cost', 'double') }} as used_cost
        from {{ ca_mart('patterns') }}
        where {{ is_team }} and cost is not null
    ),

    totals as (
        select
            unusual_date, resource_name, sign_of_day, tool, asset_id, pattern_id,
            sum(case when day_number = unusual_day then query_count else 0 end) as queries,
            sum(case when day_number = unusual_day then used_cost else 0 end) as on_the_day,
            sum(case when day_number < unusual_day then used_cost else 0 end)
                / greatest(1, least(28, unusual_day - {{ history_start }})) as usual
        from unusual
        inner join used on resource_name = unusual_resource and day_number between unusual_day - 28 and unusual_day
        group by unusual_date, unusual_day, resource_name, sign_of_day, tool, asset_id, pattern_id
    ),

    ranked as (
        select
            *,
            row_number() over (
                partition by unusual_date, resource_name
                order by round(sign_of_day * (on_the_day - usual), 4) desc, tool, coalesce(asset_id, pattern_id, '')
            ) as place
        from totals
        where sign_of_day * (on_the_day - usual) >= 0.005
    )

select
    unusual_date as usage_date, resource_name, tool, asset_id, pattern_id, queries,
    {{ ca_as_type('round(on_the_day, 6)', 'estimate') }} as amount,
    {{ ca_as_type('round(usual, 6)', 'estimate') }} as usual_amount
from ranked
where place <= {{ given.limits.patterns_per_day }}
order by place
