-- Days on which the daily costs do not count every archived query once.
{{ config(enabled=ca_is_supported()) }}

with
    parts as (
        select usage_date, 1 as query_count
        from {{ ca_finished_model("cost_attribution__archive_queries") }}

        union all

        select usage_date, - query_count
        from {{ ca_finished_model("cost_attribution__daily_costs") }}
    )

select parts.usage_date, sum(parts.query_count) as difference
from parts
group by parts.usage_date
having sum(parts.query_count) != 0
