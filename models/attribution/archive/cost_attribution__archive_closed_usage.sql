-- The priced daily rows with which each month was closed or restated, and a further row for each
-- later change in the source, at the owner and price that the month has stored. Rows are only
-- added.
{{ ca_build_as("archive", cluster_by="closing_id") }}

{% set versions, tag_keys = [], ca_listed_tag_keys() %}
{% set version_columns = {"usage_month": "date", "closing_id": "bigint", "is_planned": "boolean", "has_same_tags": "boolean"} %}
{% set common_tags = [] %}
{% for key in tag_keys %}
    {% do version_columns.update({"has_key_" ~ loop.index: "boolean"}) %}
    {% do common_tags.append("case when has_key_" ~ loop.index ~ " then " ~ ca_object_text(ca_parse_object("listed_tags"), key) ~ " end") %}
{% endfor %}
{% for month, state in ca_closing_months().items() %}
    {% for version in state.versions %}
        {% set row = [month, version.closing_id, version.is_planned, version.terms.tag_keys == tag_keys] %}
        {% for key in tag_keys %} {% do row.append(key in version.terms.tag_keys) %} {% endfor %}
        {% do versions.append(row) %}
    {% endfor %}
{% endfor %}
{% set owner = ca_billed_owner_columns() %}
{% set grain = ["closing_id", "usage_date", "resource_id", "service", "sku", "unit", "remainder"] %}
{% set described = ["workload_key", "listed_tags", "match_key", "resource_name", "item_name"] + owner %}
{# Where other tags are listed now than then, workloads are compared by the tags that both lists have. #}
{% set match_key = "case when has_same_tags then workload_key else "
    ~ ca_key_of([ca_stored_workload_key("workload_key"), "''"] + common_tags) ~ " end" %}
{% set cell_key = ca_key_of([ca_date_number("usage_date"), "match_key"] + grain | reject("eq", "usage_date") | list) %}

with
    versions as ({{ ca_literal_rows(version_columns, versions) }}),

    workloads as (
        select workload_key, tags as listed_tags from {{ ref("int_cost_attribution__workloads") }}
    ),

    priced as (
        select
            versions.*,
            workload_key,
            listed_tags,
            remainder,
            {{ ca_priced_as_billed() }},
            {{ match_key }} as match_key
        from {{ ref("int_cost_attribution__priced_usage") }} as used
        left join workloads using (workload_key)
        inner join versions on {{ ca_month_of("usage_date") }} = versions.usage_month
        where unit is not null
    ),

    today as (select *, {{ cell_key }} as cell_key from priced)

    {% if ca_has_archive() and versions %}
        ,
        kept as (
            select stored.*, versions.usage_month, {{ match_key }} as match_key
            from {{ this }} as stored
            inner join
                versions
                on stored.closing_id = versions.closing_id
                and {{ ca_month_of("stored.usage_date") }} = versions.usage_month
            where not versions.is_planned
        ),

        sides as (
            {% set columns = "usage_month, " ~ (grain + described) | join(", ") ~ ", unit_price, list_price" %}
            select
                {{ columns }},
                cell_key,
                1 as side,
                quantity_nanos as missing_nanos,
                0 as unpriced_nanos
            from today
            where not is_planned
            union all
            select
                {{ columns }},
                {{ cell_key }},
                2,
                - quantity_nanos,
                case when unit_price is null then quantity_nanos else 0 end
            from kept
        ),

        differences as (
            select
                {{ columns }},
                cell_key,
                side,
                abs(sides.missing_nanos) as size,
                sum(sides.missing_nanos) over (partition by cell_key) as missing_nanos,
                sum(sides.unpriced_nanos) over (partition by cell_key) as unpriced_nanos
            from sides
        ),

        changes as (
            select *
            from
                (
                    select
                        *,
                        row_number() over (
                            partition by cell_key order by side, size desc, workload_key, unit_price
                        ) as place
                    from differences
                    where missing_nanos != 0 or unpriced_nanos != 0
                ) as ranked
            where place = 1
        ),

        -- Changed usage has the owner that the month has for its workload, or else for its node.
        -- Only what is new to the month takes today's, and then keeps it.
        owner_choices as (
            select
                changes.cell_key,
                kept.{{ described | join(", kept.") }},
                case when kept.match_key = changes.match_key then 1 else 2 end as preference,
                abs(
                    {{ ca_date_number("kept.usage_date") }}
                    - {{ ca_date_number("changes.usage_date") }}
                ) as distance,
                kept.quantity_nanos as size
            from changes
            inner join
                kept
                on changes.closing_id = kept.closing_id
                and changes.usage_month = kept.usage_month
                and {{ ca_stored_workload_key("changes.workload_key") }}
                = {{ ca_stored_workload_key("kept.workload_key") }}

            union all

            select
                changes.cell_key,
                {% for column in described %}
                    {{ "kept" if column in ("team", "cost_center") else "changes" }}.{{ column }},
                {% endfor %}
                case when kept.env = changes.env then 3 else 4 end,
                abs(
                    {{ ca_date_number("kept.usage_date") }}
                    - {{ ca_date_number("changes.usage_date") }}
                ),
                kept.quantity_nanos
            from changes
            inner join
                kept
                on changes.closing_id = kept.closing_id
                and changes.usage_month = kept.usage_month
                and changes.node_id = kept.node_id

            union all

            select cell_key, {{ described | join(", ") }}, 5, 0, 0
            from changes
        ),

        owners as (
            select
                *,
                row_number() over (
                    partition by cell_key
                    order by preference, distance, size desc, workload_key, team
                ) as place
            from owner_choices
        ),

        spellings as (
            select closing_id, usage_month, lower(team) as team_key, max(team) as spelling
            from kept
            where team is not null
            group by 1, 2, 3
        ),

        prices as (
            select
                changes.cell_key,
                stored.unit_price,
                stored.list_price,
                row_number() over (
                    partition by changes.cell_key
                    order by
                        abs(
                            {{ ca_date_number("stored.usage_date") }}
                            - {{ ca_date_number("changes.usage_date") }}
                        ),
                        case when stored.resource_id = changes.resource_id then 1 else 2 end,
                        stored.unit_price
                ) as place
            from changes
            inner join
                (
                    select distinct
                        closing_id,
                        usage_month,
                        usage_date,
                        resource_id,
                        unit,
                        sku,
                        unit_price,
                        list_price
                    from kept
                    where unit_price is not null
                ) as stored
                on changes.closing_id = stored.closing_id
                and changes.usage_month = stored.usage_month
                and changes.unit = stored.unit
                and changes.sku = stored.sku
        ),

        valued as (
            select
                changes.cell_key,
                changes.{{ grain | join(", changes.") }},
                {% for column in described %}
                    {{ "coalesce(spellings.spelling, owners.team)" if column == "team" else "changes." ~ column if column not in owner else "owners." ~ column }}
                    as {{ column }},
                {% endfor %}
                coalesce(prices.unit_price, changes.unit_price) as unit_price,
                case
                    when prices.unit_price is null then changes.list_price else prices.list_price
                end as list_price,
                changes.missing_nanos,
                changes.unpriced_nanos
            from changes
            inner join owners on changes.cell_key = owners.cell_key and owners.place = 1
            left join prices on changes.cell_key = prices.cell_key and prices.place = 1
            left join
                spellings
                on changes.closing_id = spellings.closing_id
                and changes.usage_month = spellings.usage_month
                and lower(owners.team) = spellings.team_key
        )
    {% endif %}

    {% set copied = (["cell_key"] + grain + described) | join(", ") %},
    added as (
        select
            {{ copied }},
            unit_price,
            list_price,
            sum(quantity_nanos) as quantity_nanos,
            false as is_correction
        from today
        where is_planned
        group by {{ copied }}, unit_price, list_price

        {% if ca_has_archive() and versions %}
            -- Usage that came with no price is taken back, and added again, once it has one.
            union all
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
                true
            from valued
            cross join
                ({{ ca_literal_rows({"part": "text"}, [["added"], ["taken_back"]]) }}) as parts
            where part = 'added' or unit_price is not null
        {% endif %}
    ),

    revised as (select *, {{ ca_new_revision() }} as revision from added where quantity_nanos != 0)

select
    *,
    {{ ca_key_of(["cell_key", "resource_name", "unit_price", "list_price", "case when is_correction then revision end"]) }}
    as row_key
from revised
