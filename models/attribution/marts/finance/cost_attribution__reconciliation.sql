-- One row per day, resource and unit: the bill as the source gives it, beside what the ledger has.
-- The data tests that compare several models run after this one, so it comes after them all.
-- depends_on: {{ ref("cost_attribution__ledger") }}
-- depends_on: {{ ref("cost_attribution__daily_costs") }}
-- depends_on: {{ ref("cost_attribution__patterns") }}
-- depends_on: {{ ref("cost_attribution__coverage") }}
-- depends_on: {{ ref("cost_attribution__chargeback") }}
-- depends_on: {{ ref("cost_attribution__statements") }}
-- depends_on: {{ ref("int_cost_attribution__team_months") }}
{{ ca_build_as("table") }}
{{ config(post_hook="{{ ca_log_settings_against_history(ref('int_cost_attribution__priced_usage')) }}") }}
{% set categories = ca_ledger_categories() %}

with
    used as (select * from {{ ref("int_cost_attribution__priced_usage") }} where unit is not null),

    charges as (
        select * from {{ ref("cost_attribution__archive_charges") }} where quantity_nanos != 0
    ),

    compared as (
        select * from {{ ref("int_cost_attribution__compared_charges") }} where verdict != 'expired'
    ),

    parts as (
        select
            usage_date,
            resource_name,
            unit,
            'meter' as billed_by,
            'bill' as part,
            quantity_nanos,
            {{ ca_cost_of("quantity_nanos", ca_unit_price("charges")) }} as cost
        from charges

        union all

        select usage_date, resource_name, unit, 'meter', 'source', source_nanos, 0
        from compared
        where source_nanos != 0

        union all

        -- The archive answers for what the source no longer keeps.
        select
            charges.usage_date,
            charges.resource_name,
            charges.unit,
            'meter',
            'source',
            charges.quantity_nanos,
            0
        from charges
        left join compared on charges.charge_key = compared.charge_key
        where compared.charge_key is null

        {% for part in ["bill", "source"] %}
            union all

            -- Statements that are their own bill have no meter to be compared with.
            select usage_date, resource_name, unit, billed_by, '{{ part }}', quantity_nanos, cost
            from used
            where billed_by != 'meter'
        {% endfor %}

        union all

        select usage_date, resource_name, unit, billed_by, category, quantity_nanos, cost
        from used
    ),

    totals as (
        select
            usage_date,
            resource_name,
            unit,
            min(billed_by) as billed_by,
            {% for part in ["bill", "source"] + categories %}
                sum(
                    case when part = '{{ part }}' then quantity_nanos else 0 end
                ) as {{ part }}_nanos,
            {% endfor %}
            sum(case when part = 'bill' then cost end) as billed_cost,
            count(cost) < count(*) as has_unpriced_usage
        from parts
        group by usage_date, resource_name, unit
    )

select
    totals.usage_date,
    totals.resource_name,
    totals.unit,
    totals.billed_by,
    {{ ca_from_nanos("source_nanos") }} as source_quantity,
    {{ ca_from_nanos("bill_nanos") }} as billed_quantity,
    {% for category in categories %}
        {{ ca_from_nanos(category ~ "_nanos") }} as {{ category }}_quantity,
    {% endfor %}
    {{ ca_from_nanos("source_nanos - " ~ categories | join("_nanos - ") ~ "_nanos") }}
    as difference,
    case
        when source_nanos < bill_nanos
        then 'missing_from_source'
        when source_nanos > bill_nanos
        then 'not_accepted'
    end as difference_reason,
    totals.billed_cost,
    totals.has_unpriced_usage,
    {{ ca_currency_literal() }} as currency,
    coalesce(days.settles_at > {{ ca_timestamp_literal(ca_clock_ms()) }}, false) as is_provisional
from totals
left join {{ ref("cost_attribution__archive_days") }} as days on totals.usage_date = days.usage_date
