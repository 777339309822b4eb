-- One row per month, team and cost center, in cents that add up to the invoice. A closed month has
-- its corrections included.
{{ ca_build_as("table") }}
-- depends_on: {{ ref("cost_attribution__archive_closings") }}
{% set closed = ca_closed_months(ca_fetch_closings()) %}
{% set month = "usage_month, currency, is_invoiced, days_covered, has_unpriced_usage" %}

with
    lines as (
        select *, {{ ca_line_name() }} as line_name
        from {{ ref("int_cost_attribution__month_lines") }}
        where is_latest
    ),

    totals as (
        select
            {{ month }},
            line_type,
            line_name,
            cost_center,
            sum(direct_cents) as own_cents,
            sum(total_cents - direct_cents - shared_cents) as invoice_cents,
            sum(total_cents) as line_cents
        from lines
        group by {{ month }}, line_type, line_name, cost_center
    )

select
    usage_month,
    line_type,
    line_name as team,
    cost_center,
    {{ ca_from_cents("own_cents") }} as direct_cost,
    {{ ca_from_cents("line_cents - own_cents") }} as shared_cost,
    {{ ca_from_cents("line_cents") }} as total_cost,
    {{ ca_from_cents("invoice_cents") }} as invoice_cost,
    currency,
    is_invoiced,
    {{ ca_is_open_month("usage_month", ca_delay_ms()) }}
    and not {{ ca_in_months(closed) }} as is_open,
    {{ ca_month_status("usage_month", ca_in_months(closed), "days_covered") }} as status,
    days_covered,
    has_unpriced_usage
from totals
