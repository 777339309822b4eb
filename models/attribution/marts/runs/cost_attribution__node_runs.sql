-- One row per node and invocation, with why it was built.
{{ ca_build_as("view") }}

with
    node_runs as (
        select *, coalesce(env, '') as env_key
        from {{ ref("int_cost_attribution__node_totals") }}
        where node_id is not null
    ),

    nodes as (select node_id, depends_on from {{ ref("cost_attribution__archive_nodes") }}),

    real_parents as (
        select * from {{ ref("int_cost_attribution__node_links") }} where link = 'real_parent'
    ),

    edges as ({{ ca_with_each_item("nodes", "depends_on", "parent_id") }}),

    -- An ephemeral model sends nothing, so its parents stand in for it.
    parents as (
        select distinct
            edges.node_id, coalesce(real_parents.linked_id, edges.parent_id) as parent_id
        from edges
        left join real_parents on edges.parent_id = real_parents.node_id
    ),

    -- A node's own builds and its parents', on one timeline.
    events as (
        select
            node_id,
            env_key,
            started_ms as moment_ms,
            invocation_id,
            {{ ca_sortable_by_time("started_ms", ["status"]) }} as attempt,
            case
                when status = 'success' then {{ ca_sortable_by_time("started_ms", ["code_hash"]) }}
            end as success,
            {{ ca_null_as("text") }} as parent_success
        from node_runs
        where is_build

        union all

        select
            parents.node_id,
            node_runs.env_key,
            node_runs.ended_ms,
            '',
            {{ ca_null_as("text") }},
            {{ ca_null_as("text") }},
            {{ ca_sortable_by_time("node_runs.ended_ms", ["node_runs.node_id"]) }}
        from node_runs
        inner join parents on node_runs.node_id = parents.parent_id
        where node_runs.is_build and node_runs.status = 'success'
    ),

    states as (
        select
            node_id,
            invocation_id
            {% for event in ["attempt", "success", "parent_success"] %}
                ,
                max({{ event }}) over (
                    partition by node_id, env_key
                    order by moment_ms, invocation_id
                    rows between unbounded preceding and 1 preceding
                ) as last_{{ event }}
            {% endfor %}
        from events
    ),

    runs_with_reason as (
        select
            node_runs.*,
            states.last_parent_success,
            case
                when not node_runs.is_build
                then null
                when states.last_success is null
                then 'first_seen'
                when node_runs.is_full_refresh
                then 'full_refresh'
                when node_runs.code_hash != {{ ca_sortable_value("states.last_success", 1) }}
                then 'code_changed'
                when {{ ca_sortable_value("states.last_attempt", 1) }} != 'success'
                then 'retry'
                when
                    {{ ca_sortable_ms("states.last_parent_success") }}
                    > {{ ca_sortable_ms("states.last_success") }}
                then 'parent_rebuilt'
                else 'no_known_change'
            end as build_reason
        from node_runs
        left join
            states
            on node_runs.node_id = states.node_id
            and node_runs.invocation_id = states.invocation_id
    )

select
    invocation_id,
    node_id,
    node_name,
    materialization,
    {{ ca_owner_columns("runs_with_reason") }},
    -- A tag column can be named pull_request, and then stands in for that fact.
    {{ ca_run_fact_columns() | reject("in", ca_setting("tag_columns").values() | list) | join(", ") }},
    code_hash,
    is_full_refresh,
    {{ ca_from_epoch_ms("started_ms") }} as started_at,
    {{ ca_from_epoch_ms("ended_ms") }} as ended_at,
    status,
    {{ ca_sortable_value("failure", 2) }} as error_code,
    build_reason,
    case
        when build_reason = 'parent_rebuilt' then {{ ca_sortable_value("last_parent_success", 1) }}
    end as rebuilt_parent_id,
    query_count,
    rows_written,
    bytes_scanned,
    bytes_spilled,
    {{ ca_as_seconds("queued_ms") }} as queued_seconds,
    {{ ca_as_seconds("execution_ms") }} as execution_seconds,
    cost,
    has_unpriced_usage,
    is_provisional,
    {{ ca_currency_literal() }} as currency
from runs_with_reason
