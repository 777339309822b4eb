-- One row per day: how much of the cost has a team, and by which route.
{{ ca_build_as("table") }}
{% set parts = {
    "owned": "team is not null",
    "unowned": "team is null",
    "idle": "category = 'idle'",
    "node_tag": "owner_source = 'node_tag'",
    "current_node": "owner_source = 'current_node'",
    "parent_node": "owner_source = 'parent_node'",
    "run_tag": "owner_source = 'run_tag'",
    "query_tag": "owner_source = 'query_tag'",
    "exposure": "owner_source = 'exposure'",
    "rule": "owner_source like 'rule:%'",
    "default_team": "owner_source = 'default_team'",
} %}

with
    -- A query that hides its quantity has no usage, and an unknown cost.
    priced_usage as (
        select *
        from {{ ref("int_cost_attribution__priced_usage") }}
        where unit is not null or (is_unmeasured and not is_provisional)
    ),

    days as (
        select
            usage_date,
            {% for part, condition in parts.items() %}
                sum(
                    case when {{ condition }} then cost when cost is not null then 0 end
                ) as {{ part }}_cost,
            {% endfor %}
            count(cost) < count(*) as has_unpriced_usage
        from priced_usage
        group by usage_date
    )

select
    *,
    {{ ca_as_type("owned_cost", "double") }}
    / nullif({{ ca_as_type("owned_cost + unowned_cost", "double") }}, 0) as owned_share,
    {{ ca_currency_literal() }} as currency
from days
