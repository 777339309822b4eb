-- Running a table's tests only after it has changed, or on fewer rows where they cost far more than
-- its builds.
{{ ca_build_as("table") }}
{% set of_test = "over (partition by test_id)" %}

with
    spans as (select * from {{ ref("int_cost_attribution__serving_spans") }}),

    nodes as (select * from {{ ref("cost_attribution__archive_nodes") }} where is_current),

    -- A test that reads a second table can have a new result when only that one has changed.
    tests as (
        select
            tests.node_id as test_id,
            tests.node_name as test_name,
            nodes.node_id as table_id,
            nodes.node_name as table_name,
            nodes.relation_key
        from nodes as tests
        inner join nodes on tests.depends_on = nodes.node_id
        where
            tests.resource_type = 'test'
            and nodes.materialization in ('table', 'incremental', 'snapshot')
    ),

    events as (
        select
            tests.*,
            true as is_test,
            span_key,
            build_key,
            usage_date,
            is_main_span,
            build_started_ms as moment_ms,
            cost
        from tests
        inner join spans on tests.test_id = spans.node_id
        union all
        select tests.*, false, span_key, build_key, usage_date, false, build_ended_ms, cost
        from tests
        inner join spans on tests.table_id = spans.node_id
        union all
        select tests.*, false, '', '', usage_date, false, ended_ms, 0
        from tests
        inner join
            {{ ref("int_cost_attribution__loads") }} as loads
            on tests.relation_key = loads.relation_key
        where {{ ca_in_period("usage_date", ca_advice_period()) }}
    ),

    {% set before = "over (partition by test_id order by moment_ms range between unbounded preceding and current row)" %}
    events_with_change as (
        select
            *, coalesce(max(case when not is_test then moment_ms end) {{ before }}, 0) as changed_ms
        from events
    ),

    events_with_repeat as (
        select
            *,
            is_test
            and moment_ms > min(case when is_test then moment_ms end) over (
                partition by test_id, changed_ms
            ) as is_repeat
        from events_with_change
    ),

    events_with_totals as (
        select
            *,
            count(case when is_main_span then 1 end) {{ of_test }} as run_count,
            count(case when is_main_span and is_repeat then 1 end) {{ of_test }} as repeat_count,
            max(case when is_repeat then moment_ms end) {{ of_test }} as last_repeat_ms,
            sum(case when is_test then cost end) {{ of_test }} as test_cost,
            sum(case when not is_test then cost end) {{ of_test }} as table_cost
        from events_with_repeat
    ),

    spans_with_method as (
        select
            *,
            concat(' ', test_name) as listed_name,
            case
                when repeat_count * 2 >= run_count and last_repeat_ms >= {{ ca_still_since_ms() }}
                then case when is_repeat then 'repeated_tests' end
                when test_cost >= 3 * table_cost
                then 'heavy_tests'
            end as method
        from events_with_totals
        where is_test and table_cost > 0 and run_count >= {{ ca_advice_limits().fewest_builds }}
    ),

    actions as (
        select
            table_id,
            method,
            max(run_count) as most_runs,
            max(repeat_count) as most_repeats,
            cast(round(sum(cost) / max(table_cost)) as bigint) as times_the_builds,
            trim({{ ca_joined_texts("listed_name") }}) as test_names
        from spans_with_method
        where method is not null
        group by table_id, method
    )

select
    method,
    table_id as node_id,
    test_id as member_id,
    span_key,
    usage_date,
    method = 'heavy_tests' as is_upper_bound,
    case
        when method = 'heavy_tests'
        then
            {{ ca_sentence(["Testing it costs ", ["times_the_builds"], " times as much as building it."]) }}
        else
            {{ ca_sentence([["most_repeats"], " of ", ["most_runs"], " recent runs of its tests found the table as it was at the run before."]) }}
    end as evidence,
    case
        when method = 'heavy_tests'
        then
            {{ ca_sentence(["Test only the new rows, with `config: {where: ...}` in the YAML of ", ["test_names"], "."]) }}
        else
            {{ ca_sentence(["Test it when it is built, with `dbt build --select ", ["table_name"], "`, and pass `--exclude ", ["test_names"], "` to the other commands."]) }}
    end as advice
from spans_with_method
inner join actions using (table_id, method)
