-- Building a model only in the hours and on the weekdays in which a build was of use: one that was
-- read before the next, or one that followed a change of an input.
{{ ca_build_as("view") }}

{% set timeline = "partition by node_id, method order by moment_ms, is_build, build_key" %}
{% set action = "node_id, method" %}

with
    events as (select * from {{ ref("int_cost_attribution__schedule_events") }}),

    nodes as (select * from {{ ref("cost_attribution__archive_nodes") }}),

    spans as (select * from {{ ref("int_cost_attribution__node_spans") }}),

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
