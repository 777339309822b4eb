-- One row per month, team and cost center, in cents that add up to the invoice.
{{ ca_build_as("table") }}

with
    used as (
        select *, {{ ca_month_of("usage_date") }} as usage_month
        from {{ ref("int_cost_attribution__priced_usage") }}
        where unit is not null
    ),

    invoices as (
        {{
            ca_literal_rows(
                {"usage_month": "date", "invoice_cents": "bigint"}, ca_setting("invoices").items() | list
            )
        }}
    ),

    ledger_months as (
        select
            usage_month,
            cast(round(round(coalesce(sum(cost), 0), 2) * 100) as bigint) as ledger_cents,
            count(cost) < count(*) as has_unpriced_usage
        from used
        group by usage_month
    ),

    unmeasured_months as (
        select distinct {{ ca_month_of("usage_date") }} as usage_month
        from {{ ref("int_cost_attribution__priced_usage") }}
        where is_unmeasured and not is_provisional
    ),

    direct as (
        select
            *,
            case
                when team is not null
                then 'team'
                when category = 'idle'
                then 'unpriced_idle'
                when category = 'unattributed'
                then 'unattributed'
                else 'unowned'
            end as line_type
        from used
        -- Idle time with no price cannot be shared, and still has to show.
        where category != 'idle' or cost is null
    ),

    parts as (
        select
            usage_month,
            line_type,
            team,
            cost_center,
            {{ ca_to_micros("sum(cost)") }} as direct_micros,
            {{ ca_null_as("bigint") }} as shared_micros
        from direct
        group by usage_month, line_type, team, cost_center

        union all

        select {{ ca_month_of("usage_date") }}, line_type, team, cost_center, null, shared_micros
        from {{ ref("int_cost_attribution__idle_shares") }}
    ),

    exact_lines as (
        select
            usage_month,
            line_type,
            team,
            cost_center,
            cast(coalesce(sum(direct_micros), 0) as bigint) as direct_micros,
            cast(coalesce(sum(shared_micros), 0) as bigint) as shared_micros,
            count(direct_micros) + count(shared_micros) > 0 as is_priced
        from parts
        group by usage_month, line_type, team, cost_center
    ),

    floored as (
        select
            *,
            {{ ca_whole_cents("direct_micros") }} as direct_floor,
            {{ ca_whole_cents("shared_micros") }} as shared_floor,
            {{ ca_whole_cents("direct_micros + shared_micros") }} as total_floor,
            row_number() over (
                partition by usage_month
                order by
                    {{ ca_below_a_cent("direct_micros + shared_micros") }} desc,
                    line_type,
                    coalesce(team, ''),
                    coalesce(cost_center, '')
            ) as place
        from exact_lines
    ),

    -- The month is rounded once. Its spare cents go to the lines that came closest to another.
    rounded as (
        select
            floored.*,
            floored.total_floor + case
                when
                    floored.place
                    <= ledger_months.ledger_cents
                    - sum(floored.total_floor) over (partition by floored.usage_month)
                then 1
                else 0
            end as total_cents
        from floored
        inner join ledger_months on floored.usage_month = ledger_months.usage_month
    ),

    statement_lines as (
        select
            usage_month,
            line_type,
            team,
            cost_center,
            is_priced,
            total_cents,
            direct_floor + case
                total_cents - direct_floor - shared_floor
                when 0
                then 0
                when 2
                then 1
                else
                    case
                        when
                            {{ ca_below_a_cent("direct_micros") }}
                            >= {{ ca_below_a_cent("shared_micros") }}
                        then 1
                        else 0
                    end
            end as direct_cents
        from rounded

        union all

        select
            invoices.usage_month,
            'not_in_ledger',
            null,
            null,
            true,
            invoices.invoice_cents - coalesce(ledger_months.ledger_cents, 0),
            invoices.invoice_cents - coalesce(ledger_months.ledger_cents, 0)
        from invoices
        left join ledger_months on invoices.usage_month = ledger_months.usage_month
    )

select
    statement_lines.usage_month,
    line_type,
    coalesce(team, concat('(', replace(line_type, '_', ' '), ')')) as team,
    cost_center,
    {% for column, cents in [
        ("direct_cost", "direct_cents"),
        ("shared_cost", "total_cents - direct_cents"),
        ("total_cost", "total_cents"),
    ] %}
        case when is_priced then {{ ca_from_cents(cents) }} end as {{ column }},
    {% endfor %}
    {{ ca_currency_literal() }} as currency,
    invoices.usage_month is not null as is_invoiced,
    statement_lines.usage_month
    >= {{ ca_date_literal(ca_month_start(ca_ms_to_date(ca_settled_until_ms()))) }} as is_open,
    coalesce(ledger_months.has_unpriced_usage, false)
    or unmeasured_months.usage_month is not null as has_unpriced_usage
from statement_lines
left join ledger_months on statement_lines.usage_month = ledger_months.usage_month
left join unmeasured_months on statement_lines.usage_month = unmeasured_months.usage_month
left join invoices on statement_lines.usage_month = invoices.usage_month
