-- One row per action and span that it removes or shortens, with what that span costs.
{{ ca_build_as("table") }}

with
    actions as (
        {% for name in ["unread", "schedule", "build"] %}
            {{ "union all" if not loop.first }}
            select {{ ca_action_columns() | join(", ") }}
            from {{ ref("int_cost_attribution__" ~ name ~ "_actions") }}
        {% endfor %}
    )

select
    actions.*,
    dense_rank() over (order by actions.method, actions.node_id) as action_number,
    spans.resource_id,
    spans.started_ms,
    spans.ended_ms,
    {% for amount in ["cost", "own_cost"] %}
        coalesce(spans.{{ amount }} * actions.fraction, actions.direct_cost) as {{ amount }},
    {% endfor %}
    spans.slot_nanos * actions.fraction as slot_nanos,
    coalesce(spans.is_estimated, false) as is_estimated,
    coalesce(spans.has_unpriced_usage, actions.direct_cost is null) as has_unpriced_usage
from actions
left join
    {{ ref("int_cost_attribution__node_spans") }} as spans on actions.span_key = spans.span_key
