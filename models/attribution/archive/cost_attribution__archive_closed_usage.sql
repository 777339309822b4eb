-- The priced daily rows with which each month was closed or restated, and a further row for each
-- later change in the source. Rows are only added.
{{ ca_build_as("archive", cluster_by="closing_id") }}
{% set described %}
    usage_key, closing_id, usage_date, workload_key, listed_tags, asset_id, remainder, resource_id, resource_name, item_name,
    service, sku, unit, {{ ca_closed_owner_columns() | join(", ") }}
{% endset %}

with
    planned_usage as (
        select *
        from {{ ref("int_cost_attribution__closed_usage_sides") }}
        where is_planned and {{ ca_is_unrecorded("closing_id") }}
    ),

    corrections as (select * from {{ ref("int_cost_attribution__corrections") }}),

    parts as ({{ ca_literal_rows({"part": "text"}, [["added"], ["taken_back"]]) }}),

    new_rows as (
        select
            {{ described }},
            unit_price,
            list_price,
            sum(quantity_nanos) as quantity_nanos,
            false as is_correction,
            {{ ca_run_started_ms() }} as revision
        from planned_usage
        group by {{ described }}, unit_price, list_price

        union all

        -- Usage that came with no price is taken back, and added again, once it has one.
        select
            {{ described }},
            case when part = 'added' then unit_price end,
            case when part = 'added' then list_price end,
            case
                when unit_price is null
                then missing_nanos
                when part = 'added'
                then missing_nanos + unpriced_nanos
                else - unpriced_nanos
            end,
            true,
            revision
        from corrections
        cross join parts
        where part = 'added' or unit_price is not null
    )

select
    *,
    {{ ca_key_of(["usage_key", "resource_name", "unit_price", "list_price", "case when is_correction then revision end"]) }}
    as row_key
from new_rows
where quantity_nanos != 0
