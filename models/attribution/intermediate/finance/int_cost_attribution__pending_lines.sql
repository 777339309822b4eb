-- One row per line that no closed statement has yet: those of the months that are not closed, and
-- the adjustments that bring each closed month from what was billed to what it should have been.
{{ ca_build_as("table") }}

{% set months = ca_closing_months() %}
{% set billed, reasons, today = ca_billed_months(months), [], ca_todays_terms() %}
{% for month, state in billed.items() %}
    {% for valuation in ca_valuations(state, today.invoices.get(month)) %}
        {% do reasons.append([month, loop.index, valuation.reason, valuation.terms.currency]) %}
    {% endfor %}
{% endfor %}
{% set planned = months.values() | map(attribute="closing") | selectattr("is_planned") | list %}
{% set line, amounts = ca_line_grain() | join(", "), ["direct_cents", "shared_cents", "total_cents"] %}

with
    month_lines as (select * from {{ ref("int_cost_attribution__month_lines") }}),

    signed as (
        select usage_month, step, {{ line }}, {{ amounts | join(", ") }}
        from month_lines
        union all
        select usage_month, step + 1, {{ line }}, -{{ amounts | join(", -") }}
        from month_lines
        union all
        select usage_month, 1, {{ line }}, -{{ amounts | join(", -") }}
        from ({{ ca_closed_lines(billed) }}) as closed_lines
    ),

    reasons as (
        {{ ca_literal_rows({"usage_month": "date", "step": "bigint", "reason": "text", "currency": "text"}, reasons) }}
    ),

    lines as (
        select
            usage_month as statement_month,
            usage_month,
            {{ line }},
            {{ ca_null_as("text") }} as reason,
            currency,
            {{ amounts | join(", ") }},
            days_covered,
            has_unpriced_usage
        from month_lines
        where not {{ ca_in_months(billed) }}

        {% if billed %}
            union all

            select
                {{ ca_date_literal(ca_first_unclosed_month(billed)) }},
                usage_month,
                {{ line }},
                reason,
                currency,
                {% for amount in amounts %} cast(sum(signed.{{ amount }}) as bigint), {% endfor %}
                null,
                false
            from signed
            inner join reasons using (usage_month, step)
            group by usage_month, {{ line }}, reason, currency
            having sum(signed.total_cents) != 0
        {% endif %}
    )

select
    *,
    case
        when {{ ca_in_months(planned | map(attribute="month") | list, "statement_month") }}
        then {{ planned[0].closing_id if planned else 0 }}
    end as closing_id
from lines
