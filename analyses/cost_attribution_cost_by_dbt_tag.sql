-- What did the nodes under each dbt tag cost in the last 30 days? A node counts under each of its
-- tags, so these rows do not add up to the bill.
with
    nodes as (select node_id, dbt_tags from {{ ca_mart("nodes") }} where dbt_tags is not null),

    tagged as ({{ ca_with_each_item("nodes", "dbt_tags", "dbt_tag") }}),

    answer as (
        select
            tagged.dbt_tag,
            count(distinct costs.node_id) as node_count,
            round(sum(costs.cost), 2) as total_cost
        from {{ ca_mart("daily_costs") }} as costs
        inner join tagged on costs.node_id = tagged.node_id
        where {{ ca_in_last_30_days("costs.usage_date") }}
        group by tagged.dbt_tag
    )

    {{ ca_printed_answer(["dbt_tag"], ["node_count", "total_cost"], "total_cost") }}
