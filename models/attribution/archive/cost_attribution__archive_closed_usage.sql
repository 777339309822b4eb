-- The priced daily rows with which each month was closed or restated, and a further row for each
-- later change in the source, at the owner and price that the month has stored. Rows are only
-- added.
{{ ca_build_as("archive", cluster_by="closing_id") }}

{% set months, grain, described = ca_closing_months(), ca_cell_grain(), ca_cell_descriptions() %}
{% set copied = (["cell_key"] + grain + described) | join(", ") %}
{% set same_version = "changes.closing_id = kept.closing_id and changes.usage_month = kept.usage_month" %}
{% set days_apart = "abs(" ~ ca_date_number("kept.usage_date") ~ " - " ~ ca_date_number("changes.usage_date") ~ ")" %}
{% set held_that_day = "coalesce(changes.usage_date between kept.owner_first_date and kept.owner_last_date, true)" %}

with
    changes as (select * from {{ ref("int_cost_attribution__closed_changes") }}),

    stored_cells as ({{ ca_stored_cells(months) }}),

    -- Changed usage has the owner that the month has for it under another label, for its workload,
    -- or for its node. Only what is new to the month takes today's, and then keeps it.
    owner_choices as (
        select
            changes.cell_key,
            gone.{{ described | join(", gone.") }},
            1 as preference,
            0 as distance,
            0 as size
        from changes
        inner join
            changes as gone
            on changes.usage_key = gone.usage_key
            and changes.usage_place = gone.usage_place
        where changes.is_new and gone.is_gone

        union all

        select
            changes.cell_key,
            kept.{{ described | join(", kept.") }},
            2,
            {{ days_apart }},
            kept.quantity_nanos
        from changes
        inner join stored_cells as kept on {{ same_version }} and changes.match_key = kept.match_key
        -- Idle and unattributed usage have no workload to tell them apart.
        where {{ held_that_day }} and changes.remainder is not distinct from kept.remainder

        union all

        select
            changes.cell_key,
            {% for column in described %}
                {{ "kept" if column in ("team", "cost_center") else "changes" }}.{{ column }},
            {% endfor %}
            case when kept.env = changes.env then 3 else 4 end,
            {{ days_apart }},
            kept.quantity_nanos
        from changes
        inner join stored_cells as kept on {{ same_version }} and changes.node_id = kept.node_id
        -- A statement that names its team needs no stored one.
        where {{ held_that_day }} and changes.owner_source not in ('node_tag', 'run_tag')

        union all

        select cell_key, {{ described | join(", ") }}, 5, 0, 0
        from changes
    ),

    owners as (
        select
            *,
            row_number() over (
                partition by cell_key order by preference, distance, size desc, workload_key, team
            ) as place
        from owner_choices
    ),

    spellings as (
        select closing_id, usage_month, lower(team) as team_key, max(team) as spelling
        from stored_cells
        where team is not null
        group by 1, 2, 3
    ),

    stored_prices as (
        select distinct
            closing_id, usage_month, usage_date, resource_id, unit, sku, unit_price, list_price
        from stored_cells
        where unit_price is not null
    ),

    prices as (
        select
            changes.cell_key,
            kept.unit_price,
            kept.list_price,
            row_number() over (
                partition by changes.cell_key
                order by
                    case when kept.list_price is distinct from changes.list_price then 2 else 1 end,
                    {{ days_apart }},
                    case when kept.resource_id = changes.resource_id then 1 else 2 end,
                    kept.unit_price
            ) as place
        from changes
        inner join
            stored_prices as kept
            on {{ same_version }}
            and changes.unit = kept.unit
            and changes.sku = kept.sku
    ),

    valued as (
        select
            changes.cell_key,
            changes.{{ grain | join(", changes.") }},
            {% for column in described %}
                {{ "coalesce(spellings.spelling, owners.team)" if column == "team" else "owners." ~ column if column in ca_cell_owner_columns() else "changes." ~ column }}
                as {{ column }},
            {% endfor %}
            coalesce(prices.unit_price, changes.unit_price) as unit_price,
            case
                when prices.unit_price is null then changes.list_price else prices.list_price
            end as list_price,
            changes.missing_nanos,
            changes.unpriced_nanos,
            changes.revision
        from changes
        inner join owners on changes.cell_key = owners.cell_key and owners.place = 1
        left join prices on changes.cell_key = prices.cell_key and prices.place = 1
        left join
            spellings
            on changes.closing_id = spellings.closing_id
            and changes.usage_month = spellings.usage_month
            and lower(owners.team) = spellings.team_key
    ),

    parts as ({{ ca_literal_rows({"part": "text"}, [["added"], ["taken_back"]]) }}),

    added as (
        select
            {{ copied }},
            unit_price,
            list_price,
            sum(quantity_nanos) as quantity_nanos,
            false as is_correction,
            {{ ca_run_started_ms() }} as revision
        from ({{ ca_todays_cells(months, is_planned=true) }}) as today
        group by {{ copied }}, unit_price, list_price

        union all

        -- Usage that came with no price is taken back, and added again, once it has one.
        select
            {{ copied }},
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
        from valued
        cross join parts
        where part = 'added' or unit_price is not null
    )

select
    *,
    {{ ca_key_of(["cell_key", "resource_name", "unit_price", "list_price", "case when is_correction then revision end"]) }}
    as row_key
from added
where quantity_nanos != 0
