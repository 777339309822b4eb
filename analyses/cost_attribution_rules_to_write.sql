-- Which rules would claim the spend of this month and the last that has no team? Each row is a
-- `match`, which also has `service` where the row does. Any spend is in one row only.
{% set first_day = ca_date_literal(ca_month_start(ca_days_ago(0), -1)) %}
{# A query goes by the first of these that it has. #}
{% set fields = ["path", "node_id", "project_name", "tool", "user_name", "role_name", "resource_name"] %}

with
    unowned as (
        select
            node_id,
            project_name,
            nullif(tool, 'dbt') as tool,
            user_name,
            role_name,
            resource_name,
            {{ ca_null_as("text") }} as service,
            cost
        from {{ ca_mart("queries") }}
        where usage_date >= {{ first_day }} and team is null

        union all

        select node_id, null, null, null, null, resource_name, service, cost
        from {{ ca_mart("ledger") }}
        where
            usage_date >= {{ first_day }}
            and team is null
            and allocated_by = 'direct'
            and query_id is null
    ),

    -- A test matches whatever its parent matches.
    nodes as (
        select own.node_id, own.package_name, coalesce(parents.path, own.path) as path
        from {{ ca_mart("nodes") }} as own
        left join {{ ca_mart("nodes") }} as parents on own.parent_id = parents.node_id
    ),

    patterns as (
        select
            case
                when nodes.package_name != '{{ project_name }}'
                then null
                -- models/* would claim every folder too.
                when nodes.path like '%/%/%'
                then {{ ca_replace_matches("nodes.path", "[^/]+$", "'*'") }}
                else nodes.path
            end as path,
            case
                when nodes.node_id is not null then concat('*.', nodes.package_name, '.*')
            end as node_id,
            {% for field in fields[2:] %} unowned.{{ field }},{% endfor %}
            case when nodes.node_id is null then unowned.service end as service,
            unowned.cost
        from unowned
        left join nodes on unowned.node_id = nodes.node_id
    ),

    matches as (
        select
            case
                {% for field in fields %}
                    when {{ field }} is not null then '{{ field }}'
                {% endfor %}
                else 'service'
            end as match_field,
            coalesce({{ fields | join(", ") }}, service) as match_pattern,
            service,
            cost
        from patterns
    ),

    answer as (
        select match_field, match_pattern, service, nullif(round(sum(cost), 2), 0) as total_cost
        from matches
        where match_pattern is not null
        group by match_field, match_pattern, service
        -- Usage with no price is listed, with no cost.
        having round(sum(cost), 2) != 0 or count(cost) < count(*)
    )

    {{ ca_printed_answer(["match_field", "match_pattern", "service"], ["total_cost"], "total_cost") }}
