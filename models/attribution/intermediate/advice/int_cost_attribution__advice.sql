-- One row per piece of advice that is listed, with the members whose cost it would change.
{{ ca_build_as("table") }}
{% set subject = ca_action_subject() | join(", ") %}
{% set limits, min_saving = ca_advice_limits(), ca_setting("min_saving") %}

with
    members as (
        select distinct
            action_key,
            method,
            {{ subject }},
            member_id,
            concat(',', member_id) as listed_id,
            evidence,
            advice
        from {{ ref("int_cost_attribution__actions") }}
    ),

    actions as (
        select
            action_key,
            method,
            {{ subject }},
            substr({{ ca_joined_texts("listed_id") }}, 2) as member_ids,
            max(evidence) as evidence,
            max(advice) as advice
        from members
        group by action_key, method, {{ subject }}
    ),

    {% set columns = "method, " ~ subject ~ ", member_ids, evidence, advice, saving, attributed_cost, bill_share, since_ms, is_upper_bound, has_unpriced_usage" %}
    candidates as (
        select action_key, {{ columns }}, {{ ca_null_as("bigint") }} as suspend_minutes
        from actions
        inner join {{ ref("int_cost_attribution__action_amounts") }} using (action_key)

        union all

        select
            {{ ca_key_of(["method", "resource_id"]) }},
            method,
            null,
            null,
            resource_name,
            null,
            null,
            resource_id,
            evidence,
            advice,
            saving * 30 / days,
            idle_cost * 30 / days,
            1,
            null,
            is_upper_bound,
            saving is null,
            suspend_minutes
        from {{ ref("int_cost_attribution__idle_savings") }}
        cross join {{ ref("int_cost_attribution__advice_days") }} as period
    ),

    kinds as (
        {{ ca_literal_rows({"method": "text", "kind": "text"}, ca_action_methods().items() | list) }}
    ),

    dismissals as (
        select node_id, dismissed_savings
        from {{ ref("int_cost_attribution__project_nodes") }}
        where dismissed_savings is not null
    ),

    dismissed_actions as (
        select distinct members.action_key
        from members
        inner join kinds on members.method = kinds.method
        inner join dismissals on coalesce(members.node_id, members.member_id) = dismissals.node_id
        where dismissals.dismissed_savings like concat('%', kinds.kind, '%')
    ),

    -- A model has one row for its builds and one for its tests, and neither if it can go
    -- altogether.
    candidates_in_order as (
        select
            candidates.*,
            kinds.kind,
            row_number() over (
                partition by
                    coalesce(candidates.node_id, candidates.job, candidates.action_key),
                    kinds.kind = 'expensive_tests'
                order by
                    case when is_upper_bound then 1 else 0 end,
                    round(saving, 4) desc,
                    candidates.action_key
            ) as preference
        from candidates
        inner join kinds on candidates.method = kinds.method
        left join dismissed_actions on candidates.action_key = dismissed_actions.action_key
        left join
            {{ ref("int_cost_attribution__unread_nodes") }} as unread_nodes
            on candidates.node_id = unread_nodes.node_id
        cross join {{ ref("int_cost_attribution__advice_days") }} as period
        where
            days >= {{ limits.fewest_days }}
            and (
                round(saving, 4)
                >= {% if min_saving is none %}
                    greatest(
                        1, {{ limits.least_share_of_bill }} * coalesce(total_cost, 0) * 30 / days
                    )
                {% else %} greatest(0.01, {{ "%.2f" % min_saving }})
                {% endif %} or has_unpriced_usage
            )
            and dismissed_actions.action_key is null
            and (kinds.kind = 'unread' or unread_nodes.node_id is null)
    )

select action_key, kind, {{ columns }}, suspend_minutes
from candidates_in_order
where preference = 1
