-- One row per recent span of a node's work, with the build that it is part of and its share of the
-- cost.
{{ ca_build_as("table") }}

{% set period = ca_advice_period() %}
{% set is_slots = "billed_by = 'meter' and service = 'compute' and unit = 'slot_hour'" %}
{% set parts = {
    "cost": "cost",
    "own_cost": "case when billed_by != 'meter' or service != 'compute' then cost end",
    "slot_nanos": "case when " ~ is_slots ~ " then quantity_nanos end",
} %}
{% set build = "partition by node_id, build_key" %}

with
    owners as (select * from {{ ref("int_cost_attribution__owners") }}),

    spans as (
        select
            *,
            {{ ca_key_of(["workload_key", "invocation_id", "started_ms"]) }} as span_key,
            coalesce(
                {{ ca_as_type("coalesce(work_done, 0)", "double") }}
                / nullif(sum(work_done) over (partition by workload_key), 0),
                {{ ca_as_type("ended_ms - started_ms + 1", "double") }}
                / sum(ended_ms - started_ms + 1) over (partition by workload_key)
            ) as part
        from {{ ref("int_cost_attribution__busy_spans") }}
        where {{ ca_in_period("usage_date", period) }} and workload_key is not null
    ),

    -- `own_cost` is billed for the query itself, and so leaves the bill with it.
    costs as (
        select
            workload_key,
            {% for name, amount in parts.items() %}
                {{ ca_as_type("coalesce(sum(" ~ amount ~ "), 0)", "double") }} as {{ name }},
            {% endfor %}
            count(case when billed_by = 'estimate' then 1 end) > 0 as is_estimated,
            count(case when unit is not null and cost is null then 1 end) > 0 as has_unpriced_usage
        from {{ ref("int_cost_attribution__priced_usage") }}
        where {{ ca_in_period("usage_date", period) }} and node_id is not null
        group by workload_key
    ),

    costed as (
        select
            spans.span_key,
            spans.resource_id,
            spans.invocation_id,
            spans.started_ms,
            spans.ended_ms,
            spans.last_failed_ms,
            spans.last_worked_ms,
            spans.is_full_refresh,
            spans.rows_written,
            owners.node_id,
            case
                when {{ ca_is_test("owners.node_id", "owners.materialization") }}
                then owners.parent_id
            end as tested_id,
            coalesce(owners.env, '') as env,
            owners.team,
            coalesce(spans.invocation_id, spans.span_key) as build_key,
            {% for name in parts %} spans.part * costs.{{ name }} as {{ name }}, {% endfor %}
            costs.is_estimated,
            costs.has_unpriced_usage
        from spans
        inner join owners on {{ ca_is_owner_of("spans") }}
        inner join costs on spans.workload_key = costs.workload_key
        where owners.node_id is not null
    ),

    built as (
        select
            *,
            min(started_ms) over ({{ build }}) as build_started_ms,
            max(ended_ms) over ({{ build }}) as build_ended_ms,
            sum(cost) over ({{ build }}) as build_cost,
            coalesce(
                max(last_failed_ms) over ({{ build }})
                >= coalesce(max(last_worked_ms) over ({{ build }}), 0),
                false
            ) as has_failed,
            row_number() over ({{ build }} order by ended_ms - started_ms desc, span_key)
            = 1 as is_main_span,
            round(sum(cost) over (partition by node_id, env), 4) as env_cost,
            count(*) over (partition by node_id, env) as env_spans
        from costed
    )

-- Advice on how a node is built is about the environment in which it costs most.
select
    *,
    dense_rank() over (partition by node_id order by env_cost desc, env_spans desc, env)
    = 1 as is_main_env
from built
