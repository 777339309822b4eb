{# The most expensive queries of each unusual day. Every day gets its first before any gets a second. #}
{% include 'report/_scope.sql' %}
{% include 'report/_measures.sql' %}
with
    selected as ({% include 'report/_selected_queries.sql' %}),

    unusual as (select usage_date as unusual_date, resource_name as unusual_resource from {{ ca_mart('anomalies') }} where {{ is_team }}),

    ranked as (
        select selected.*, row_number() over (partition by usage_date, resource_name {{ most_expensive_first }}) as place
        from selected
        inner join unusual on usage_date = unusual_date and resource_name = unusual_resource
    )

select * from ranked
where place <= {{ given.limits.queries_per_group }}
order by place, amount desc nulls last, query_id
limit {{ given.limits.unusual_queries }}
