-- One row per cell of a closed month whose usage has changed in the source, or still has no price.
{{ ca_build_as("table") }}

{% set months = ca_closing_months() %}
{% set columns = (["cell_key", "usage_month"] + ca_cell_grain() + ca_cell_descriptions() + ["unit_price", "list_price"]) | join(", ") %}

with
    sides as (
        select {{ columns }}, 1 as side, quantity_nanos as signed_nanos, 0 as stored_unpriced_nanos
        from ({{ ca_todays_cells(months, is_planned=false) }}) as today

        union all

        select
            {{ columns }},
            2,
            - quantity_nanos,
            case when unit_price is null then quantity_nanos else 0 end
        from ({{ ca_stored_cells(months) }}) as kept
    ),

    differences as (
        select
            *,
            sum(signed_nanos) over (partition by cell_key) as missing_nanos,
            sum(stored_unpriced_nanos) over (partition by cell_key) as unpriced_nanos
        from sides
    ),

    ranked as (
        select
            *,
            row_number() over (
                partition by cell_key
                order by side, abs(signed_nanos) desc, workload_key, unit_price
            ) as place
        from differences
        where missing_nanos != 0 or unpriced_nanos != 0
    )

-- The revision is fixed here, so that archiving these changes twice adds them once.
select
    {{ columns }},
    missing_nanos,
    unpriced_nanos,
    {{ ca_new_revision("cost_attribution__archive_closed_usage") }} as revision
from ranked
where place = 1
