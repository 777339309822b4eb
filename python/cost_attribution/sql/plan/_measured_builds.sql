{#
    CTEs. `usual_amounts` is the median and the quartiles of the latest builds of each node's
    present code, in production and in CI. A build is measured in what production is billed for.
#}
{% set env = ca_text_literal(given.env or first_row.environments.env) %}
{% set latest = 'max(case when is_production then ' ~ ca_sortable_by_time('started_ms', ['code_hash', 'billed_measure', 'team']) ~ ' end) over (partition by node_id)' %}
node_queries as (
    select
        invocation_id,
        node_id,
        max(case metered_unit when 'tib' then 'bytes' when 'slot_hour' then 'slot_ms' end) as billed_measure,
        sum({{ ca_as_type('compute_work', 'double') }}) as slot_ms,
        count(case when statement_type in ('MERGE', 'INSERT', 'UPDATE', 'DELETE', 'COPY') then 1 end) as write_count
    from {{ ca_model_relation('cost_attribution__archive_queries') }}
    where {{ ca_around_days(ca_recent_period()) }} and invocation_id is not null and node_id is not null
    group by invocation_id, node_id
),

builds as (
    select
        node_runs.*,
        node_queries.slot_ms,
        coalesce(node_queries.billed_measure, 'seconds') as billed_measure,
        coalesce(env = {{ env }}, false) as is_production,
        {# In CI's empty schema, a model is built whole though nobody asked for that. #}
        coalesce(materialization, '') in ('incremental', 'snapshot')
        and (is_full_refresh or (coalesce(env, '') != {{ env }} and coalesce(node_queries.write_count, 0) = 0)) as is_whole,
        max(ended_ms) over (partition by node_runs.invocation_id) as run_ended_ms,
        min(started_ms) over (partition by node_runs.invocation_id) as run_started_ms,
        sum({{ ca_as_type('cost_at_latest_prices', 'double') }}) over (partition by node_runs.invocation_id) as run_cost
    from ({% include 'plan/_builds.sql' %}) as node_runs
    left join node_queries on node_runs.invocation_id = node_queries.invocation_id and node_runs.node_id = node_queries.node_id
    where env = {{ env }} or {% include 'plan/_is_ci.sql' %}
),

builds_with_latest as (
    select
        *,
        coalesce(code_hash, '') = coalesce({{ ca_sortable_value(latest, 1) }}, '') as has_latest_code,
        {{ ca_sortable_value(latest, 2) }} as measure,
        {{ ca_sortable_value(latest, 3) }} as latest_team
    from builds
),

measured_builds as (
    select
        *,
        case measure
            when 'bytes' then {{ ca_as_type('bytes_scanned', 'double') }}
            when 'slot_ms' then slot_ms
            else {{ ca_as_type('greatest(0, ended_ms - started_ms - queued_ms)', 'double') }} / 1000
        end as amount,
        row_number() over (partition by node_id, is_production, is_whole order by started_ms desc, invocation_id) as recency
    from builds_with_latest
    where measure is not null
),

samples as (
    select
        *,
        count(*) over (partition by node_id, is_production, is_whole) as sample_size,
        row_number() over (partition by node_id, is_production, is_whole order by amount, invocation_id) as place
    from measured_builds
    where has_latest_code and amount is not null and recency <= {{ ca_verdict_limits().most_runs }}
),

usual_amounts as (
    select
        node_id,
        is_production,
        is_whole,
        max(sample_size) as sample_size,
        avg(case when place * 2 between sample_size and sample_size + 2 then amount end) as amount,
        min(case when place * 4 >= sample_size then amount end) as low_quartile,
        min(case when place * 4 > sample_size * 3 then amount end) as high_quartile,
        avg(rows_written) as rows_written
    from samples
    group by node_id, is_production, is_whole
)
