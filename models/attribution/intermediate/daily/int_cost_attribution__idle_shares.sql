-- One row per day, resource and team that is charged some of that day's idle cost, in millionths.
{{ ca_build_as("table") }}
{% set policies = ca_setting("idle_policy") %}
{% set weights = [] %}
{% for policy in policies %}
    {% set policy_number = loop.index %}
    {% for team, weight in policy.get("weights", {}).items() if weight > 0 %}
        {% set share = weight / policy.weights.values() | sum %}
        {% do weights.append([policy_number, team, (share * 10 ** 15) | round | int]) %}
    {% endfor %}
{% endfor %}

with
    -- Only what queries share can be idle, and so only that use decides who pays for it.
    used as (
        select *
        from {{ ref("int_cost_attribution__priced_usage") }}
        where cost is not null and {{ ca_is_shared_service() }}
    ),

    fixed_weights as (
        {{ ca_literal_rows({"policy_number": "bigint", "team": "text", "weight": "bigint"}, weights) }}
    ),

    idle_days as (
        select
            usage_date,
            resource_id,
            coalesce(max(resource_name), resource_id) as resource_name,
            {{ ca_to_micros("sum(cost)") }} as idle_micros
        from used
        where category = 'idle'
        group by usage_date, resource_id
    ),

    idle as (
        select
            *,
            {% for column in ["policy_number", "method"] %}
                case
                    {% for policy in policies %}
                        when {{ ca_matches_pattern("lower(resource_name)", policy.resource) }}
                        then
                            {{ loop.index if column == "policy_number" else ca_text_literal(policy.method) }}
                    {% endfor %}
                end as {{ column }}{{ "," if not loop.last }}
            {% endfor %}
        from idle_days
    ),

    -- Unowned queries take their part like any team, so that no team pays for them.
    direct as (
        select
            usage_date,
            resource_id,
            team,
            cost_center,
            {{ ca_to_micros("sum(cost)") }} as direct_micros
        from used
        where category not in ('idle', 'unattributed')
        group by usage_date, resource_id, team, cost_center
        having sum(cost) >= 0.000001
    ),

    -- A weight names only a team, whose part goes to the cost center that it used most that month.
    usual_cost_centers as (
        select
            usage_month,
            team,
            cost_center,
            row_number() over (
                partition by usage_month, lower(team)
                order by sum(direct_micros) desc, team, coalesce(cost_center, '')
            ) as usualness
        from (select *, {{ ca_month_of("usage_date") }} as usage_month from direct) as by_month
        where team is not null
        group by usage_month, team, cost_center
    ),

    sharers as (
        select
            idle.usage_date,
            idle.resource_id,
            idle.idle_micros,
            direct.team,
            direct.cost_center,
            case
                when idle.method = 'proportional'
                then direct.direct_micros
                -- Each team has the same weight, which its cost centers divide.
                else
                    cast(
                        round(
                            1000000000000 * (
                                {{ ca_as_type("direct.direct_micros", "double") }}
                                / sum(direct.direct_micros) over (
                                    partition by
                                        idle.usage_date, idle.resource_id, lower(direct.team)
                                )
                            )
                        ) as bigint
                    )
            end as weight
        from idle
        inner join
            direct on idle.usage_date = direct.usage_date and idle.resource_id = direct.resource_id
        where idle.method in ('proportional', 'even')

        union all

        select
            idle.usage_date,
            idle.resource_id,
            idle.idle_micros,
            coalesce(spellings.spelling, fixed_weights.team),
            coalesce({{ ca_implied_cost_center("fixed_weights.team") }}, usual.cost_center),
            fixed_weights.weight
        from idle
        inner join fixed_weights on idle.policy_number = fixed_weights.policy_number
        left join
            {{ ref("int_cost_attribution__spellings") }} as spellings
            on spellings.tag_key = 'team'
            and {{ ca_name_key("fixed_weights.team") }} = spellings.name_key
        left join
            usual_cost_centers as usual
            on {{ ca_month_of("idle.usage_date") }} = usual.usage_month
            and lower(fixed_weights.team) = lower(usual.team)
            and usual.usualness = 1
    ),

    running as (
        select
            *,
            sum(weight) over (partition by usage_date, resource_id) as total_weight,
            sum(weight) over (
                partition by usage_date, resource_id
                order by coalesce(team, ''), coalesce(cost_center, '')
                rows between unbounded preceding and current row
            ) as running_weight
        from sharers
    )

select
    idle.usage_date,
    idle.resource_id,
    case
        when running.team is not null
        then 'team'
        when running.weight is not null
        then 'unowned'
        when idle.method = 'central'
        then 'central_idle'
        else 'unshared_idle'
    end as line_type,
    running.team,
    running.cost_center,
    coalesce(
        {{ ca_exact_share("running.idle_micros", "weight", "running_weight", "total_weight") }},
        idle.idle_micros
    ) as shared_micros
from idle
left join running on idle.usage_date = running.usage_date and idle.resource_id = running.resource_id
