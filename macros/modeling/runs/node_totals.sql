{#
    A query for one row per invocation and node, and one for an invocation's statements with no node.

    It is a macro and not a model because no engine can push a filter through its aggregates. The
    views read everything. A nightly table gives the `days` in which its runs start, as
    [first, last], and may give a query for the ids of the `nodes` that it needs.
#}
{% macro ca_node_totals(days=none, nodes=none) -%}
    {%- set on_days = cost_attribution.ca_around_days(days) if days else '1 = 1' -%}
    {%- set is_wanted = on_days ~ ' and invocation_id is not null' -%}
    {%- set activity = 'select * from ' ~ ref('int_cost_attribution__run_activity') ~ ' where ' ~ is_wanted -%}
    {%- set owner_keys = ['node_name', 'materialization'] + cost_attribution.ca_owner_keys() -%}
    with
        owners as (
            select * from {{ ref('int_cost_attribution__owners') }} {% if nodes %}where node_id in ({{ nodes }}){% endif %}
        ),

        used as (
            select *, {{ cost_attribution.ca_unit_price('run_usage') }} as unit_price
            from {{ ref('int_cost_attribution__run_usage') }} as run_usage
            where {{ is_wanted }}
        ),

        prices as ({{ cost_attribution.ca_sku_prices(on_days, 'last') }}),

        costs as (
            select
                used.invocation_id,
                coalesce(owners.node_id, '') as node_key,
                sum({{ cost_attribution.ca_cost_of('used.quantity_nanos', 'used.unit_price') }}) as cost,
                sum({{ cost_attribution.ca_cost_of('used.quantity_nanos', 'prices.unit_price') }}) as cost_at_latest_prices,
                count(case when used.unit_price is null or used.quantity_nanos is null then 1 end) > 0 as has_unpriced_usage
            from used
            inner join owners on {{ cost_attribution.ca_is_owner_of('used') }}
            left join prices on used.unit = prices.unit and used.sku = prices.sku
            group by 1, 2
        ),

        -- No one statement is sure to carry all that is known of its run.
        invocations as (
            select invocation_id{% for fact in cost_attribution.ca_run_fact_columns() %}, max({{ fact }}) as {{ fact }}{% endfor %}
            from ({{ activity }}) as activity
            group by invocation_id
        ),

        totals as (
            select
                activity.invocation_id,
                owners.node_id,
                {%- for key in owner_keys %}
                max(owners.{{ key }}) as {{ key }},
                {%- endfor %}
                max(activity.code_hash) as code_hash,
                min(activity.started_ms) as started_ms,
                max(activity.ended_ms) as ended_ms,
                max(activity.last_worked_ms) as last_worked_ms,
                max(activity.last_failure) as last_failure,
                {%- for amount in ['query_count', 'full_refresh_count', 'unmetered_count', 'rows_written', 'bytes_scanned', 'bytes_spilled', 'queued_ms', 'execution_ms'] %}
                cast(sum(activity.{{ amount }}) as bigint) as {{ amount }}{{ ',' if not loop.last }}
                {%- endfor %}
            from ({{ activity }}) as activity
            inner join owners on {{ cost_attribution.ca_is_owner_of('activity') }}
            group by activity.invocation_id, owners.node_id
        ),

        judged as (
            select
                *,
                {{ cost_attribution.ca_unresolved_failure('last_failure', 'last_worked_ms') }} as failure,
                case
                    when {{ cost_attribution.ca_is_test('node_id', 'materialization') }} then 'test'
                    when node_id like 'operation.%' or node_id like 'source.%' or node_id like 'sql_operation.%' then 'other'
                    when node_id is not null then 'relation'
                end as node_kind
            from totals
        )

    select
        judged.invocation_id,
        judged.node_id,
        judged.node_kind,
        {%- for key in owner_keys %}
        judged.{{ key }},
        {%- endfor %}
        {%- for fact in cost_attribution.ca_run_fact_columns() %}
        invocations.{{ fact }},
        {%- endfor %}
        judged.code_hash,
        judged.started_ms,
        judged.ended_ms,
        judged.last_worked_ms,
        judged.failure,
        coalesce(
            {{ cost_attribution.ca_stamped_value('judged.failure', 1) }},
            case when judged.last_worked_ms is null then 'unknown' else 'success' end
        ) as status,
        -- Compiling a node can send queries in its name.
        coalesce(judged.node_kind, 'other') != 'other'
        and coalesce(invocations.command, 'run') in ('run', 'build', 'seed', 'snapshot', 'test', 'retry')
        and (judged.failure is not null or judged.last_worked_ms is not null) as is_build,
        coalesce(judged.node_kind, '') = 'relation' and judged.full_refresh_count > 0 as is_full_refresh,
        judged.query_count,
        judged.rows_written,
        judged.bytes_scanned,
        judged.bytes_spilled,
        judged.queued_ms,
        judged.execution_ms,
        {%- for column in ['cost', 'cost_at_latest_prices'] %}
        case when costs.node_key is null and judged.unmetered_count = 0 then 0 else costs.{{ column }} end as {{ column }},
        {%- endfor %}
        coalesce(costs.has_unpriced_usage, false) or judged.unmetered_count > 0 as has_unpriced_usage,
        {{ cost_attribution.ca_is_provisional_end('judged.ended_ms') }} as is_provisional
    from judged
    inner join invocations on judged.invocation_id = invocations.invocation_id
    left join costs on judged.invocation_id = costs.invocation_id and coalesce(judged.node_id, '') = costs.node_key
{%- endmacro %}
