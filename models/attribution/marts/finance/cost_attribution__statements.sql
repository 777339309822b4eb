-- One row per line of each month's statement. A closed statement never changes, and what changes
-- later is an adjustment on the first one that is not closed.
{{ ca_build_as("table") }}
-- depends_on: {{ ref("cost_attribution__archive_closed_lines") }}
{% set closings = ref("cost_attribution__archive_closings") %}
{% set closed = ca_closed_months(ca_fetch_closings()) %}
{% set columns = ca_statement_line_columns() | join(", ") %}

with
    lines as (
        select {{ columns }}, closing_id
        from ({{ ca_closed_lines(closed) }}) as closed_lines

        union all

        select {{ columns }}, null
        from {{ ref("int_cost_attribution__pending_lines") }}
        where not {{ ca_in_months(closed, "statement_month") }}
    ),

    closings as (
        select closing_id, max(closed_at) as closed_at from {{ closings }} group by closing_id
    ),

    dated as (
        select
            *,
            coalesce(
                max(days_covered) over (partition by statement_month),
                {{ ca_days_in_month("statement_month") }}
            ) as statement_days
        from lines
        left join closings using (closing_id)
    )

select
    statement_month,
    usage_month,
    line_type,
    {{ ca_line_name() }} as team,
    cost_center,
    charge_type,
    entry_name,
    reason is not null as is_adjustment,
    reason,
    {{ ca_from_cents("direct_cents") }} as direct_cost,
    {{ ca_from_cents("shared_cents") }} as shared_cost,
    {{ ca_from_cents("total_cents - direct_cents - shared_cents") }} as invoice_cost,
    {{ ca_from_cents("total_cents") }} as total_cost,
    currency,
    {{ ca_month_status("statement_month", "closed_at is not null", "statement_days") }} as status,
    statement_days as days_covered,
    closed_at,
    has_unpriced_usage
from dated
