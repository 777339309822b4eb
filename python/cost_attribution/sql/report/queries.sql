{#
    The most expensive queries, overall and for each value of a filter. If there are too many to list,
    those of an earlier `turn` are kept, so that no day, environment, team or tool is left empty.
#}
{% include 'report/_scope.sql' %}
{% include 'report/_measures.sql' %}
{% set limits = given.limits %}
with
    selected as ({% include 'report/_selected_queries.sql' %}),

    ranked as (
        select
            *,
            {% for column in ['usage_date', 'env', 'team', 'tool', 'resource_name', 'node_id', 'asset_id'] %}
                row_number() over (partition by {{ column }} {{ most_expensive_first }}) as {{ column }}_place,
            {% endfor %}
            row_number() over ({{ most_expensive_first }}) as place
        from selected
    ),

    turns as (
        select
            *,
            case
                when least(env_place, team_place, tool_place, resource_name_place) <= {{ limits.queries_per_group }} then 1
                {# A long period has room for fewer of each day. #}
                when usage_date_place <= {{ [limits.queries_per_group // (period.bar_days | int), 1] | max }} then 1
                when place <= {{ limits.queries }} then 2
                when asset_id_place = 1 then 3
                when node_id_place = 1 and {{ has_page }} then 4
            end as turn
        from ranked
    )

select * from turns where turn is not null order by turn, place
