-- One row each time that a month was closed, restated or adjusted. Rows are only added, and only
-- if the usage and the lines that they stand for are archived whole.
{{ ca_build_as("archive") }}

with
    planned as (select * from {{ ref("int_cost_attribution__closing_plan") }}),

    stored_usage as (
        select
            closing_id,
            {{ ca_month_of("usage_date") }} as usage_month,
            {{ ca_to_cents("sum(" ~ ca_cost_of("quantity_nanos", "unit_price") ~ ")") }}
            as usage_cents
        from {{ ref("cost_attribution__archive_closed_usage") }}
        where closing_id in (select closing_id from planned) and not is_correction
        group by 1, 2
    ),

    stored_lines as (
        select closing_id, usage_month, sum(total_cents) as line_cents
        from {{ ref("cost_attribution__archive_closed_lines") }}
        where charge_type = 'usage' and reason is null
        group by closing_id, usage_month
    ),

    compared as (
        select
            closing_id,
            usage_month,
            event,
            closed_at,
            ledger_cents,
            terms,
            count(
                case
                    when ledger_cents != coalesce(usage_cents, 0)
                    then 1
                    when event = 'closed' and ledger_cents != coalesce(line_cents, 0)
                    then 1
                end
            ) over () as incomplete_months
        from planned
        left join stored_usage using (closing_id, usage_month)
        left join stored_lines using (closing_id, usage_month)
    )

select *
from compared
where incomplete_months = 0
