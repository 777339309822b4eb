-- One row per table, day and time of day at which it was read (`between_reads`), or at which one of
-- its inputs changed (`between_inputs`). Where a build did so, `run_ms` and `job_key` name its run.
-- A row with no time stands for events that cannot be seen.
{% set day_ms = ca_hours_ms(24) %}
{% set is_this_year = "usage_date >= " ~ ca_date_literal(ca_advice_since("year_days")) %}

with
    nodes as (select * from {{ ref("cost_attribution__archive_nodes") }}),

    builds as (
        select * from {{ ref("int_cost_attribution__scheduled_builds") }} where not has_failed
    ),

    links as (select * from {{ ref("int_cost_attribution__table_readers") }}),

    read_days as (
        select node_id, {{ ca_date_number("usage_date") }} as day_number, read_slots
        from {{ ref("int_cost_attribution__node_reads") }}
        where
            {{ is_this_year }}
            and node_id
            in (select node_id from builds where materialization in ('table', 'incremental'))
    ),

    read_slots as ({{ ca_with_each_item("read_days", "read_slots", "slot") }}),

    loads as (
        select relation_key, ended_ms
        from {{ ref("int_cost_attribution__loads") }}
        where usage_date >= {{ ca_date_literal(ca_advice_since("quarter_days")) }}
    ),

    -- A model that reads a table which is no node, or no node at all, has an input whose changes
    -- are not known.
    foreign_reads as (
        select distinct reads.reading_models
        from {{ ref("int_cost_attribution__reads") }} as reads
        left join
            nodes on {{ ca_without_temporary_suffix("reads.relation_key") }} = nodes.relation_key
        where
            {{ ca_in_period("reads.usage_date", ca_advice_period()) }}
            and reads.reading_models is not null
            and nodes.node_id is null
    ),

    foreign_readers as ({{ ca_with_each_item("foreign_reads", "reading_models", "node_id") }}),

    events as (
        select
            node_id,
            'between_reads' as method,
            cast(day_number as bigint) * {{ day_ms }}
            + cast(nullif(slot, '') as bigint) * {{ ca_read_slot_ms() }} as moment_ms,
            {{ ca_null_as("text") }} as job_key,
            {{ ca_null_as("bigint") }} as run_ms
        from read_slots
        where slot != ''

        union all

        select
            links.node_id, 'between_reads', builds.build_started_ms, builds.job_key, builds.run_ms
        from links
        left join builds on links.reader_id = builds.node_id

        union all

        select
            links.reader_id,
            'between_inputs',
            coalesce(builds.build_ended_ms, loads.ended_ms),
            builds.job_key,
            builds.run_ms
        from links
        inner join nodes on links.node_id = nodes.node_id
        left join
            builds
            on links.node_id = builds.node_id
            and builds.materialization in ('table', 'incremental', 'snapshot')
        left join
            loads on nodes.relation_key = loads.relation_key and nodes.resource_type = 'source'
        where nodes.resource_type != 'seed'

        union all

        select node_id, 'between_inputs', null, null, null
        from foreign_readers

        union all

        -- A model can depend on the clock, which is an input too. Its consumers would see that.
        select distinct
            node_id,
            'between_inputs',
            {{ ca_null_as("bigint") }},
            {{ ca_null_as("text") }},
            {{ ca_null_as("bigint") }}
        from read_days

        union all

        select distinct
            node_id,
            'between_inputs',
            {{ ca_null_as("bigint") }},
            {{ ca_null_as("text") }},
            {{ ca_null_as("bigint") }}
        from builds
        where node_id not in (select reader_id from links)
    )

select
    node_id,
    method,
    job_key,
    run_ms,
    {{ ca_day_number("moment_ms") }} as day_number,
    {{ ca_whole_quotient("mod(moment_ms, " ~ day_ms ~ ")", ca_read_slot_ms()) }} as slot
from events
