-- Building a model only in the hours and on the weekdays in which a build was of use: one that was
-- read before the next, or one that followed a change of an input.
{{ ca_build_as("table") }}

{% set limits, period = ca_advice_limits(), ca_advice_period() %}
{% set timeline = "partition by node_id, method order by moment_ms, is_build, build_key" %}
{% set action = "node_id, method" %}

with
    links as (select * from {{ ref("int_cost_attribution__node_links") }}),

    nodes as (select * from {{ ref("cost_attribution__archive_nodes") }}),

    spans as (select * from {{ ref("int_cost_attribution__node_spans") }}),

    all_builds as (
        select node_id, env, build_key, build_started_ms, build_ended_ms, is_main_env
        from spans
        where is_main_span and not has_failed
    ),

    builds as (
        select *
        from
            (
                select
                    all_builds.*,
                    nodes.materialization,
                    count(*) over (partition by all_builds.node_id) as build_count
                from all_builds
                inner join nodes on all_builds.node_id = nodes.node_id
                where
                    is_main_env
                    and nodes.materialization in ('table', 'incremental')
                    and nodes.package_name != 'cost_attribution'
            ) as counted
        where build_count >= {{ limits.fewest_builds }}
    ),

    candidates as (
        select node_id, env, coalesce(readers, '') as readers, coalesce(inputs, '') as inputs
        from (select distinct node_id, env from builds) as built
        inner join links using (node_id)
    ),

    {% for name in ["readers", "inputs"] %}
        listed_{{ name }} as ({{ ca_with_each_item("candidates", name, "other_number") }}),

        {{ name }} as (
            select listed.node_id, listed.env, links.node_id as other_id
            from listed_{{ name }} as listed
            inner join links on listed.other_number = links.node_number
        ),
    {% endfor %}

    read_days as (
        select node_id, usage_date, read_slots
        from {{ ref("int_cost_attribution__node_reads") }}
        where
            {{ ca_in_period("usage_date", period) }} and node_id in (select node_id from candidates)
    ),

    read_slots as ({{ ca_with_each_item("read_days", "read_slots", "slot") }}),

    read_times as (
        select distinct
            node_id,
            cast({{ ca_date_number("usage_date") }} as bigint) * {{ ca_hours_ms(24) }}
            + cast(nullif(slot, '') as bigint) * {{ ca_read_slot_ms() }} as slot_ms
        from read_slots
        where slot != ''
    ),

    -- A model that reads a table which is no node has an input whose changes are not known.
    foreign_reads as (
        select distinct reads.reading_models
        from {{ ref("cost_attribution__archive_reads") }} as reads
        left join
            nodes on {{ ca_without_temporary_suffix("reads.relation_key") }} = nodes.relation_key
        where
            {{ ca_in_period("reads.usage_date", period) }}
            and reads.reading_models is not null
            and nodes.node_id is null
    ),

    foreign_readers as ({{ ca_with_each_item("foreign_reads", "reading_models", "node_id") }}),

    input_changes as (
        select
            inputs.node_id,
            inputs.other_id,
            case
                when
                    nodes.materialization
                    not in ('materialized_view', 'dynamic_table', 'streaming_table')
                then coalesce(all_builds.build_ended_ms, loads.ended_ms)
            end as moment_ms
        from inputs
        inner join nodes on inputs.other_id = nodes.node_id
        left join
            all_builds
            on inputs.other_id = all_builds.node_id
            and inputs.env = all_builds.env
            and nodes.resource_type != 'source'
        left join
            (
                select relation_key, ended_ms
                from {{ ref("int_cost_attribution__loads") }}
                where {{ ca_in_period("usage_date", period) }}
            ) as loads
            on nodes.relation_key = loads.relation_key
            and nodes.resource_type = 'source'

        union all

        select node_id, '', null
        from foreign_readers
    ),

    seen as ({{ ca_days_of_reads(ref("cost_attribution__archive_reads")) }}),

    -- An input that never shows a change may be loaded in a way that cannot be seen.
    methods as (
        select node_id, 'between_reads' as method
        from candidates
        cross join seen
        where seen_days >= {{ limits.days }} and readers != '?'
        union all
        select node_id, 'between_inputs'
        from input_changes
        group by node_id
        having
            count(case when moment_ms is null and other_id not like 'seed.%' then 1 end) = 0
            and count(moment_ms) > 0
    ),

    events as (
        select
            {{ action }},
            build_key,
            1 as is_build,
            build_started_ms,
            build_ended_ms,
            build_count,
            materialization,
            case
                when method = 'between_reads' then build_ended_ms else build_started_ms
            end as moment_ms
        from builds
        inner join methods using (node_id)

        {% for method, moment, source in [
        ("between_reads", "slot_ms", "read_times"),
        ("between_reads", "slot_ms + " ~ (ca_read_slot_ms() - 1), "read_times"),
        ("between_reads", "all_builds.build_started_ms + 1", "readers as r inner join all_builds on r.other_id = all_builds.node_id and r.env = all_builds.env"),
        ("between_inputs", "moment_ms", "input_changes where moment_ms is not null"),
    ] %}
            union all
            select
                {{ "r." if source.startswith("readers") }}node_id,
                '{{ method }}',
                '',
                0,
                null,
                null,
                null,
                null,
                {{ moment }}
            from {{ source }}
        {% endfor %}
    ),

    judged as (
        select
            *,
            mod({{ ca_hour_number("build_started_ms") }}, 24) as hour_of_day,
            mod({{ ca_day_number("build_started_ms") }} + 3, 7) as weekday,
            case
                when method = 'between_reads'
                then 1 - coalesce(lead(is_build) over ({{ timeline }}), 1)
                else 1 - coalesce(lag(is_build) over ({{ timeline }}), 1)
            end as is_useful
        from events
    ),

    scheduled as (
        select
            *,
            max(is_useful) over (partition by {{ action }}, hour_of_day) as keeps_hour,
            max(is_useful) over (partition by {{ action }}, weekday) as keeps_weekday
        from judged
        where is_build = 1
    ),

    labeled as (
        select
            *,
            keeps_hour * keeps_weekday = 0 as is_removed,
            case
                when keeps_hour = 1
                then concat(', ', right(concat('0', {{ ca_as_type("hour_of_day", "text") }}), 2))
            end as listed_hour
        from scheduled
    ),

    schedules as (
        select
            {{ action }},
            max(build_count) as build_count,
            sum(is_useful) as useful_count,
            max(materialization) = 'incremental' and method = 'between_reads' as is_upper_bound,
            substr({{ ca_joined_texts("listed_hour") }}, 3) as hours,
            case
                when min(keeps_weekday) = 0
                then
                    concat(
                        ', on',
                        {% for name in "Mon Tue Wed Thu Fri Sat Sun".split() %}
                            max(
                                case
                                    when weekday = {{ loop.index0 }} and keeps_weekday = 1
                                    then ' {{ name }}'
                                    else ''
                                end
                            ){{ "," if not loop.last }}
                        {% endfor %}
                    )
            end as weekdays
        from labeled
        group by {{ action }}
        having
            sum(is_useful) > 0
            and count(case when is_removed then 1 end) * 2 >= count(*)
            and max(case when is_removed then build_started_ms end) >= {{ ca_still_since_ms() }}
    ),

    actions as (
        select
            schedules.method,
            schedules.node_id,
            spans.span_key,
            1 as fraction,
            1 as time_fraction,
            null as direct_cost,
            1 as scale,
            -- An incremental model's other builds would have more to do.
            schedules.is_upper_bound,
            {{ ca_sentence([
            ["schedules.useful_count"], " of its ", ["schedules.build_count"], " recent builds ",
            ["case when schedules.method = 'between_reads' then 'were read before the next one.' else 'came after a change of an input.' end"],
        ]) }}
            as evidence,
            {{ ca_sentence([
            "Keep only the builds of ", ["nodes.node_name"], " that start in the hours ", ["schedules.hours"], " UTC", ["schedules.weekdays"],
            ", and pass `--exclude ", ["nodes.node_name"], "` to the others.",
        ]) }}
            as advice
        from schedules
        inner join
            labeled on schedules.node_id = labeled.node_id and schedules.method = labeled.method
        inner join
            spans
            on labeled.node_id = coalesce(spans.tested_id, spans.node_id)
            and labeled.build_key = spans.build_key
        inner join nodes on schedules.node_id = nodes.node_id
        where labeled.is_removed
    )

select {{ ca_typed_columns(ca_action_columns()) }}
from actions
