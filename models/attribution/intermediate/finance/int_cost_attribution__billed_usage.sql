-- The priced daily rows from which each month is billed: today's, or those that a closed month has
-- stored. Basis 0 is a month as it was closed, and those above are its versions as they are now.
-- Basis -1 has its recent days with today's owners and prices, from which the forecast learns.
{{ ca_build_as("view") }}

{% set months, bases = ca_closing_months(), [] %}
{% for month, state in months.items() %}
    {% for version in [state.closing] + state.versions %}
        {% do bases.append([month, loop.index0, version.closing_id]) %}
    {% endfor %}
{% endfor %}
{% set is_closed = ca_in_months(months, ca_month_of("usage_date")) %}
{% set columns = ca_billed_usage_columns() %}
{% set described = columns | reject("eq", "quantity_nanos") | join(", ") %}

with
    bases as (
        {{ ca_literal_rows({"usage_month": "date", "basis": "bigint", "closing_id": "bigint"}, bases) }}
    ),

    used as (
        select
            {{ ca_month_of("usage_date") }} as usage_month,
            case when {{ is_closed }} then -1 else 1 end as basis,
            {{ ca_priced_as_billed() }}
        from {{ ref("int_cost_attribution__priced_usage") }}
        where unit is not null and (not {{ is_closed }} or {{ ca_informs_forecast() }})

        union all

        select
            usage_month,
            basis
            {% for column in columns %}
                ,
                {{ "cast(sum(stored.quantity_nanos) as bigint)" if column == "quantity_nanos" else column }}
            {% endfor %}
        from {{ ref("cost_attribution__archive_closed_usage") }} as stored
        inner join
            bases
            on stored.closing_id = bases.closing_id
            and {{ ca_month_of("stored.usage_date") }} = bases.usage_month
        where basis > 0 or not is_correction
        group by usage_month, basis, {{ described }}
        having sum(stored.quantity_nanos) != 0
    )

select *, {{ ca_cost_of("quantity_nanos", "unit_price") }} as cost
from used
