-- One row per resource and day of unusual cost, with whose cost changed most against the four
-- weeks before.
{{ ca_build_as("table") }}

{% set cause = ["category", "team", "node_id", "node_name", "tool", "rule_name"] %}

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
            case when owner_source like 'rule:%' then substr(owner_source, 6) end as rule_name,
            {{ ca_as_type("cost", "double") }} as used_cost
        from {{ ref("int_cost_attribution__priced_usage") }}
        where
            cost is not null
            and coalesce(resource_name, resource_id) in (select resource_name from unusual)
    ),

    windows as (
        {{ ca_with_each_number("unusual", "unusual_day - 28", "unusual_day", "day_number") }}
    ),

    -- The four weeks are scaled to what was expected of the day.
    causes as (
        select
            resource_name,
            usage_date,
            direction,
            cost,
            expected_cost,
            {{ cause | join(", ") }},
            sum(case when day_number = unusual_day then used_cost else 0 end) as on_the_day,
            sum(case when day_number < unusual_day then used_cost else 0 end) as before_it
        from windows
        inner join used using (resource_name, day_number)
        group by resource_name, usage_date, direction, cost, expected_cost, {{ cause | join(", ") }}
    ),

    changes as (
        select
            *,
            on_the_day - coalesce(
                expected_cost
                * before_it
                / nullif(sum(before_it) over (partition by resource_name, usage_date), 0),
                0
            ) as cost_change
        from causes
    ),

    ranked as (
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
    resource_name,
    case when direction = 1 then 'rise' else 'drop' end as direction,
    {{ ca_as_money("expected_cost") }} as expected_cost,
    {{ ca_as_money("cost") }} as cost,
    {{ cause | join(", ") }},
    {{ ca_as_money("cost_change") }} as cause_change,
    {{ ca_is_provisional_direct("usage_date") }} as is_provisional,
    {{ ca_currency_literal() }} as currency
from ranked
where place = 1
