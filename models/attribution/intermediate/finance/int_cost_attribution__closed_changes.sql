-- One row per cell of a closed month whose usage has changed in the source, or still has no price.
{{ ca_build_as("table") }}

{% set months = ca_closing_months() %}
{% set columns = (["cell_key", "usage_month"] + ca_cell_grain() + ca_cell_descriptions() + ["unit_price", "list_price"]) | join(", ") %}
{% set usage = ["closing_id", ca_date_number("usage_date"), "service", "sku", "unit", "remainder", "tool", "node_id", "abs(missing_nanos)"] %}

with
    sides as (
        select
            {{ columns }},
            owner_source,
            1 as side,
            quantity_nanos as signed_nanos,
            0 as stored_unpriced_nanos
        from ({{ ca_todays_cells(months, is_planned=false) }}) as today

        union all

        select
            {{ columns }},
            null,
            2,
            - quantity_nanos,
            case when unit_price is null then quantity_nanos else 0 end
        from ({{ ca_stored_cells(months) }}) as kept
    ),

    differences as (
        select
            *,
            sum(signed_nanos) over (partition by cell_key) as missing_nanos,
            sum(stored_unpriced_nanos) over (partition by cell_key) as unpriced_nanos,
            max(side) over (partition by cell_key) = 1 as is_new,
            min(side) over (partition by cell_key) = 2 as is_gone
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
    ),

    changes as (select *, {{ ca_key_of(usage) }} as usage_key from ranked where place = 1)

select
    {{ columns }},
    owner_source,
    missing_nanos,
    unpriced_nanos,
    is_new,
    is_gone,
    -- A new cell and a gone one that agree in these two are the same usage under another label.
    usage_key,
    row_number() over (
        partition by usage_key, is_new, is_gone
        order by lower(resource_id), coalesce(item_name, ''), cell_key
    ) as usage_place,
    -- It is fixed here, so that archiving these changes twice adds them once.
    {{ ca_new_revision("cost_attribution__archive_closed_usage") }} as revision
from changes
