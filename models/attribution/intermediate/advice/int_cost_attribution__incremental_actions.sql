-- Making incremental a costly table that each build rewrites, although it only grows a little.
with
    spans as (
        select *
        from {{ ref("int_cost_attribution__serving_spans") }}
        where materialization = 'table' and not has_failed
    ),

    builds as (
        select
            node_id,
            rows_written,
            build_cost,
            row_number() over (partition by node_id order by started_ms, span_key) as build_number,
            count(*) over (partition by node_id) as build_count
        from spans
        where is_main_span
    ),

    tables as (
        select
            node_id,
            count(*) as build_count,
            max(case when build_number = 1 then rows_written end) as first_rows,
            max(case when build_number = build_count then rows_written end) as last_rows,
            min(rows_written) as fewest_rows,
            sum(build_cost) as table_cost
        from builds
        group by node_id
    )

select
    'incremental' as method,
    node_id,
    node_id as member_id,
    span_key,
    usage_date,
    true as is_upper_bound,
    {{ ca_sentence([
        "Each of ", ["build_count"], " recent builds rewrote all of it, while it grew by ", [ca_as_money("100.0 * (last_rows - first_rows) / nullif(first_rows, 0)")], "%.",
    ]) }}
    as evidence,
    {{ ca_sentence(["Set `materialized='incremental'` in ", ["path"], ", and select only the new rows."]) }}
    as advice
from spans
inner join tables using (node_id)
cross join {{ ref("int_cost_attribution__advice_days") }} as period
where
    build_count >= {{ ca_advice_limits().fewest_builds }}
    and table_cost >= total_cost / 100
    and fewest_rows >= first_rows * 0.99
    and last_rows > first_rows
    and (last_rows - first_rows) * 20 <= last_rows * (build_count - 1)
