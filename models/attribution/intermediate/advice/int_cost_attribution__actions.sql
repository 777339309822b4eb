-- One row per action and part of what it saves. ca_action_columns() describes the columns.
{{ ca_build_as("table") }}
{% set of_spans = ["method", "node_id", "member_id", "span_key", "usage_date", "evidence", "advice"] %}

with
    actions as (
        select {{ ca_action_row(of_spans + ["direct_cost"]) }}
        from {{ ref("int_cost_attribution__unread_actions") }}
        union all
        select {{ ca_action_row(of_spans + ["job", "is_upper_bound"]) }}
        from {{ ref("int_cost_attribution__schedule_actions") }}
        union all
        select {{ ca_action_row(of_spans + ["is_upper_bound"]) }}
        from {{ ref("int_cost_attribution__incremental_actions") }}
        union all
        select {{ ca_action_row(of_spans + ["fraction", "time_fraction", "since_ms"]) }}
        from {{ ref("int_cost_attribution__regression_actions") }}
        union all
        select {{ ca_action_row(of_spans + ["fraction", "time_fraction", "is_upper_bound"]) }}
        from {{ ref("int_cost_attribution__waste_actions") }}
        union all
        select {{ ca_action_row(of_spans + ["is_upper_bound"]) }}
        from {{ ref("int_cost_attribution__test_actions") }}
        union all
        select
            {{ ca_action_row(["method", "asset_id", "pattern_id", "member_id", "span_key", "usage_date", "direct_cost", "shared_cost", "since_ms", "evidence", "advice"]) }}
        from {{ ref("int_cost_attribution__timer_actions") }}
        union all
        select
            {{ ca_action_row(["method", "resource_name", "member_id", "usage_date", "direct_cost", "evidence", "advice"]) }}
        from {{ ref("int_cost_attribution__storage_actions") }}
    )

select {{ ca_key_of(["method"] + ca_action_subject()) }} as action_key, *
from actions
