-- One row per line of each valuation of a month: its usage, and its invoice. A month that is not
-- closed has one valuation. A closed one has another for each change that is not billed yet.
{{ ca_build_as("table") }}

{% set today, months = ca_todays_terms(), ca_closing_months() %}
{% set steps, entries, policies = [], [], [] %}
{% for month in (months | list + today.invoices | list) | unique %}
    {% set valuations = ca_valuations(months[month], today.invoices.get(month)) if month in months
    else [{"basis": 1, "terms": today, "invoices": today.invoices[month], "reason": none}] %}
    {% for valuation in valuations %}
        {% set step, terms = loop.index, valuation.terms %}
        {% do steps.append([month, step, valuation.basis, valuation.reason, loop.last, terms.currency, terms.get("is_unmeasured"), "" in valuation.invoices]) %}
        {% for name, entry in valuation.invoices.items() %}
            {% do entries.append([month, step, name, entry.cents, ca_policy_number(entry.share or terms.invoice_share, policies)]) %}
        {% endfor %}
    {% endfor %}
{% endfor %}
{% set central = ca_policy_number({"method": "central", "weights": []}, policies) %}

with
    usage_lines as (select * from {{ ref("int_cost_attribution__usage_lines") }}),

    known_steps as (
        {{ ca_literal_rows({
        "usage_month": "date", "step": "bigint", "basis": "bigint", "reason": "text", "is_latest": "boolean",
        "currency": "text", "was_unmeasured": "boolean", "is_invoiced": "boolean",
    }, steps) }}
    ),

    all_steps as (
        select *
        from known_steps
        union all
        select distinct
            usage_month,
            1,
            1,
            {{ ca_null_as("text") }},
            true,
            {{ ca_currency_literal() }},
            {{ ca_null_as("boolean") }},
            false
        from usage_lines
        where not {{ ca_in_months(steps | map("first") | unique | list) }}
    ),

    ledgers as (
        select
            usage_month,
            basis,
            sum(total_cents) as ledger_cents,
            count(case when lacks_a_price then 1 end) > 0 as lacks_a_price
        from usage_lines
        group by usage_month, basis
    ),

    history as (
        select
            {{ ca_month_of("usage_date") }} as usage_month,
            min(
                case when {{ ca_main_service() }} = 'compute' then usage_date end
            ) as first_compute_date,
            min(usage_date) as first_date,
            count(case when is_unmeasured and not is_provisional then 1 end) > 0 as is_unmeasured
        from {{ ref("int_cost_attribution__priced_usage") }}
        group by 1
    ),

    history_start as (
        select coalesce(min(first_compute_date), min(first_date)) as start_date from history
    ),

    steps as (
        select
            usage_month,
            step,
            basis,
            reason,
            is_latest,
            currency,
            is_invoiced,
            coalesce(ledger_cents, 0) as ledger_cents,
            coalesce(lacks_a_price, false) as lacks_a_price,
            coalesce(was_unmeasured, is_unmeasured, false) as is_unmeasured,
            greatest(
                0,
                least(
                    {{ ca_days_in_month("usage_month") }},
                    coalesce(
                        {{ ca_date_number(ca_next_month("usage_month")) }}
                        - {{ ca_date_number("start_date") }},
                        0
                    )
                )
            ) as days_covered
        from all_steps
        left join ledgers using (usage_month, basis)
        left join history using (usage_month)
        cross join history_start
    ),

    entries as (
        {{ ca_literal_rows({"usage_month": "date", "step": "bigint", "entry_name": "text", "cents": "bigint", "given_policy": "bigint"}, entries) }}
    ),

    -- Where usage is missing from the ledger, the rest of the invoice holds it, and no team is
    -- charged for that.
    pots as (
        select
            usage_month,
            basis,
            step,
            entry_name,
            cents - case when entry_name = '' then ledger_cents else 0 end as amount,
            case
                when
                    entry_name = ''
                    and (lacks_a_price or days_covered < {{ ca_days_in_month("usage_month") }})
                then {{ central }}
                else given_policy
            end as policy_number
        from entries
        inner join steps using (usage_month, step)
    ),

    users as (
        select usage_month, basis, team, cost_center, direct_micros
        from usage_lines
        where line_type in ('team', 'unowned') and direct_micros > 0
    ),

    shares as (
        {{ ca_shared_among_teams("pots", "users", ["usage_month", "basis", "step", "entry_name"], ["usage_month", "basis"], policies) }}
    ),

    lines as (
        select
            usage_month,
            step,
            line_type,
            team,
            cost_center,
            'usage' as charge_type,
            {{ ca_null_as("text") }} as entry_name,
            direct_cents,
            total_cents - direct_cents as shared_cents,
            total_cents
        from usage_lines
        inner join all_steps using (usage_month, basis)

        union all

        select
            usage_month,
            step,
            coalesce(
                line_type, case when entry_name = '' then 'not_in_ledger' else 'invoice_entry' end
            ),
            team,
            cost_center,
            case when entry_name = '' then 'invoice_rest' else 'invoice_entry' end,
            nullif(entry_name, ''),
            0,
            0,
            shared_amount
        from shares
    )

select
    usage_month,
    step,
    {{ ca_line_grain() | join(", ") }},
    direct_cents,
    shared_cents,
    total_cents,
    reason,
    is_latest,
    currency,
    is_invoiced,
    days_covered,
    lacks_a_price or is_unmeasured as has_unpriced_usage
from lines
inner join steps using (usage_month, step)
