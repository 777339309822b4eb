-- One row per resource and day of unusual cost, with its cause. A pattern is named if it
-- explains a fifth of the cause's change.
{{ ca_build_as("table") }}

with
    causes as (select * from {{ ref("int_cost_attribution__anomaly_causes") }}),

    patterns as (
        select *, {{ ca_date_number("usage_date") }} as day_number
        from {{ ref("int_cost_attribution__priced_patterns") }}
        where pattern_id is not null and cost is not null
    ),

    other_causes as (select * from causes where category = 'other_query'),

    windows as (
        {{ ca_with_each_number("other_causes", "first_compared_day", "unusual_day", "day_number") }}
    ),

    pattern_changes as (
        select
            windows.resource_name,
            windows.usage_date,
            patterns.pattern_id,
            sum(
                {{ ca_as_type("patterns.cost", "double") }}
                * case when windows.day_number = windows.unusual_day then 1 else - windows.scale end
            )
            / nullif(max(windows.cost_change), 0) as explained
        from windows
        inner join
            patterns
            on windows.resource_name = patterns.resource_name
            and windows.day_number = patterns.day_number
            {% for column in ["team", "tool", "asset_id"] %}
                and coalesce(windows.{{ column }}, '') = coalesce(patterns.{{ column }}, '')
            {% endfor %}
        group by windows.resource_name, windows.usage_date, patterns.pattern_id
    ),

    main_patterns as ({{ ca_main_pattern("pattern_changes", "resource_name, usage_date") }})

select
    usage_date,
    resource_name,
    case when direction = 1 then 'rise' else 'drop' end as direction,
    {{ ca_as_money("expected_cost") }} as expected_cost,
    {{ ca_as_money("cost") }} as cost,
    category,
    team,
    node_id,
    node_name,
    tool,
    asset_id,
    pattern_id,
    rule_name,
    {{ ca_as_money("cost_change") }} as cause_change,
    {{ ca_is_provisional_direct("usage_date") }} as is_provisional,
    {{ ca_currency_literal() }} as currency
from causes
left join main_patterns using (resource_name, usage_date)
