-- Days on which a mart's total cost is not the ledger's.
{{ config(enabled=ca_is_supported()) }}

{% set totals = {
    "daily_costs": ["cost"],
    "reconciliation": ["billed_cost"],
    "coverage": ["owned_cost", "unowned_cost"],
} %}

with
    ledger as (
        select
            usage_date,
            sum(cost) as cost,
            sum(case when category = 'other_query' then cost end) as other_query_cost
        from {{ ca_finished_model("cost_attribution__ledger") }}
        group by usage_date
    ),

    parts as (
        {% for name, columns in totals.items() %}
            {{ "union all" if not loop.first }}
            select '{{ name }}' as mart, usage_date, - cost as cost
            from ledger
            {% for column in columns %}
                union all
                select '{{ name }}', usage_date, {{ column }}
                from {{ ca_finished_model("cost_attribution__" ~ name) }}
            {% endfor %}
        {% endfor %}
        union all
        select 'patterns', usage_date, - other_query_cost
        from ledger
        union all
        select 'patterns', usage_date, cost
        from {{ ca_finished_model("cost_attribution__patterns") }}
    )

select mart, usage_date, sum(cost) as difference
from parts
group by mart, usage_date
having sum(cost) != 0
