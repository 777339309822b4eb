-- Which one rule would claim most of the unowned spend of this month and the last? Each row is a
-- `match`. The rows overlap, so write a rule, run again, and repeat.
{% set first_day = ca_month_start(ca_days_ago(0), -1) %}
{% set fields = {
    "user_name": "user_name",
    "role_name": "role_name",
    "resource_name": "resource_name",
    "tool": "nullif(tool, 'dbt')",
    "project_name": "project_name",
    "env": "env",
    "node_id": "node_id",
    "path": ca_replace_matches("path", "[^/]+$", "'*'"),
} %}

with
    unowned as (
        select
            queries.user_name,
            queries.role_name,
            queries.resource_name,
            queries.tool,
            queries.project_name,
            queries.env,
            queries.node_id,
            nodes.path,
            sum(queries.cost) as cost
        from {{ ca_mart("queries") }} as queries
        left join {{ ca_mart("nodes") }} as nodes on queries.node_id = nodes.node_id
        where queries.usage_date >= {{ ca_date_literal(first_day) }} and queries.team is null
        group by 1, 2, 3, 4, 5, 6, 7, 8
    ),

    candidates as (
        {% for field, value in fields.items() %}
            {{ "union all" if not loop.first }}
            select '{{ field }}' as match_field, {{ value }} as match_pattern, cost
            from unowned
        {% endfor %}
    )

select match_field, match_pattern, round(sum(cost), 2) as total_cost
from candidates
where match_pattern is not null
group by match_field, match_pattern
order by total_cost desc nulls last, match_field, match_pattern
