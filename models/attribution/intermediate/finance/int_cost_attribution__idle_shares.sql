-- One row per day, resource and team that is charged some of that day's idle cost, in millionths.
{{ ca_build_as("table") }}

{% set todays, policies, stored = ca_todays_terms().idle_policy, [], [] %}
{% for month, state in ca_closing_months().items() %}
    {% for version in [state.closing] + state.versions %}
        {% do stored.append([month, loop.index0, version.terms.idle_policy]) if version.terms.idle_policy != todays %}
    {% endfor %}
{% endfor %}
{% set day = ["usage_month", "basis", "usage_date", "resource_id"] %}

-- Only what queries share can be idle, and so only that use decides who pays for it.
with
    used as (
        select *
        from {{ ref("int_cost_attribution__billed_usage") }}
        where cost is not null and {{ ca_is_shared_service() }}
    ),

    idle_days as (
        select
            {{ day | join(", ") }},
            lower(coalesce(max(resource_name), resource_id)) as resource_key,
            {{ ca_to_micros("sum(cost)") }} as amount
        from used
        where category = 'idle'
        group by {{ day | join(", ") }}
    ),

    idle as (
        select
            *,
            case
                {% for month, basis, idle_policy in stored + [[none, none, todays]] %}
                    {% for policy in idle_policy %}
                        when
                            {% if month %}
                                usage_month = {{ ca_date_literal(month) }}
                                and basis = {{ basis }}
                                and
                            {% endif %}
                            {{ ca_matches_pattern("resource_key", policy.resource) }}
                        then {{ ca_policy_number(policy, policies) }}
                    {% endfor %}
                {% endfor %}
            end as policy_number
        from idle_days
    ),

    direct as (
        select
            {{ day | join(", ") }},
            team,
            cost_center,
            {{ ca_to_micros("sum(cost)") }} as direct_micros
        from used
        where category not in ('idle', 'unattributed')
        group by {{ day | join(", ") }}, team, cost_center
        having sum(cost) >= 0.000001
    )

select
    {{ day | join(", ") }},
    coalesce(
        line_type, case when method = 'central' then 'central_idle' else 'unshared_idle' end
    ) as line_type,
    team,
    cost_center,
    amount as idle_micros,
    shared_amount as shared_micros
from ({{ ca_shared_among_teams("idle", "direct", day, day, policies) }}) as shares
