-- One row per resource and day of unusual cost, with the node, asset or other owner whose cost
-- changed most against the four weeks before.
{{ ca_build_as("table") }}
{% set cause = ["category", "team", "node_id", "node_name", "tool", "asset_id", "rule_name"] %}
{% set first_day = "unusual_day - 28" %}

with
    unusual as (
        select *, {{ ca_date_number("usage_date") }} as unusual_day
        from {{ ref("int_cost_attribution__unusual_days") }}
    ),

    used as (
        select
            coalesce(resource_name, resource_id) as resource_name,
            {{ ca_date_number("usage_date") }} as day_number,
            category,
            team,
            node_id,
            node_name,
            tool,
            asset_id,
            case when owner_source like 'rule:%' then substr(owner_source, 6) end as rule_name,
            {{ ca_as_type("cost", "double") }} as used_cost
        from {{ ref("int_cost_attribution__priced_usage") }}
        where
            cost is not null
            and coalesce(resource_name, resource_id) in (select resource_name from unusual)
    ),

    windows as ({{ ca_with_each_number("unusual", first_day, "unusual_day", "day_number") }}),

    -- The four weeks are scaled to what was expected of the day.
    causes as (
        select
            resource_name,
            usage_date,
            unusual_day,
            direction,
            cost,
            expected_cost,
            {{ cause | join(", ") }},
            sum(case when day_number = unusual_day then used_cost else 0 end) as on_the_day,
            sum(case when day_number < unusual_day then used_cost else 0 end) as before_it
        from windows
        inner join used using (resource_name, day_number)
        group by
            resource_name,
            usage_date,
            unusual_day,
            direction,
            cost,
            expected_cost,
            {{ cause | join(", ") }}
    ),

    causes_with_scale as (
        select
            *,
            coalesce(
                expected_cost
                / nullif(sum(before_it) over (partition by resource_name, usage_date), 0),
                0
            ) as scale
        from causes
    ),

    changes as (select *, on_the_day - before_it * scale as cost_change from causes_with_scale),

    causes_in_order as (
        select
            *,
            row_number() over (
                partition by resource_name, usage_date
                order by
                    round(direction * cost_change, 4) desc
                    {% for column in cause %}, coalesce({{ column }}, ''){% endfor %}
            ) as place
        from changes
    )

select
    usage_date,
    unusual_day,
    {{ first_day }} as first_compared_day,
    resource_name,
    direction,
    expected_cost,
    cost,
    {{ cause | join(", ") }},
    cost_change,
    scale
from causes_in_order
where place = 1
