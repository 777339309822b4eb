-- One row per recent span of a node's work that still goes on, with the build and the run that it
-- is part of, and its share of the cost.
{{ ca_build_as("table") }}

{% set period = ca_advice_period() %}
{% set build = "partition by node_id, build_key" %}

with
    owners as (select * from {{ ref("int_cost_attribution__owners") }}),

    spans as (
        select
            *,
            {{ ca_span_key() }} as span_key,
            {{ ca_share_of_work("over (partition by workload_key, usage_date)") }} as share
        from {{ ref("int_cost_attribution__busy_spans") }}
        where {{ ca_in_period("usage_date", period) }} and workload_key is not null
    ),

    -- `own_cost` is billed for the query itself, and so leaves the bill with it.
    costs as (
        select
            workload_key,
            usage_date,
            {{ ca_as_type("sum(cost)", "double") }} as cost,
            {{ ca_as_type("sum(case when billed_by != 'meter' or service != 'compute' then cost end)", "double") }}
            as own_cost,
            {{ ca_as_type("sum(case when billed_by = 'meter' and service = 'compute' and unit = 'slot_hour' then quantity_nanos end)", "double") }}
            as slot_nanos,
            count(case when billed_by = 'estimate' then 1 end) > 0 as is_estimated,
            count(case when unit is not null and cost is null then 1 end) > 0 as has_unpriced_usage
        from {{ ref("int_cost_attribution__priced_usage") }}
        where {{ ca_in_period("usage_date", period) }} and node_id is not null
        group by workload_key, usage_date
    ),

    -- A job goes on for as long as it is due again, however long ago it last ran.
    jobs as (
        select
            job,
            max(foretold_ms + grace_ms) >= {{ ca_date_to_ms(ca_add_days(period[1], -2)) }} as is_due
        from {{ ref("int_cost_attribution__expected_starts") }}
        group by job
    ),

    spans_with_cost as (
        select
            spans.span_key,
            spans.usage_date,
            spans.resource_id,
            spans.invocation_id,
            spans.job,
            spans.triggered_by,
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
            serving_envs.env is not null
            and lower(coalesce(spans.triggered_by, '')) not like '%request%' as is_serving,
            jobs.is_due,
            coalesce(spans.invocation_id, spans.span_key) as build_key,
            spans.share * coalesce(costs.cost, 0) as cost,
            spans.share * coalesce(
                case when spans.warehouse_type = 'adaptive' then costs.cost else costs.own_cost end,
                0
            ) as own_cost,
            spans.share * costs.slot_nanos as slot_nanos,
            costs.is_estimated,
            costs.has_unpriced_usage
        from spans
        inner join owners on {{ ca_is_owner_of("spans") }}
        inner join
            costs on spans.workload_key = costs.workload_key and spans.usage_date = costs.usage_date
        left join
            {{ ref("int_cost_attribution__serving_envs") }} as serving_envs
            on coalesce(owners.env, '') = serving_envs.env
        left join jobs on spans.job = jobs.job
        where owners.node_id is not null
    ),

    spans_with_build as (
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
            max(ended_ms) over (partition by node_id, env, job) as last_ended_ms,
            max(ended_ms) over (partition by env, job) as job_ended_ms
        from spans_with_cost
    )

select *
from spans_with_build
where
    coalesce(is_due, true)
    and last_ended_ms >= case
        when is_due
        then job_ended_ms - {{ ca_hours_ms(24 * ca_advice_limits().still_days) }}
        else {{ ca_still_since_ms() }}
    end
