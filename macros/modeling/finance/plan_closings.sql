{# The rows that this run adds to `archive_closings`. A month that cannot close is logged, and nothing fails. #}
{% macro ca_plan_closings() %}
    {% set priced_usage, days = ref('int_cost_attribution__priced_usage'), ref('cost_attribution__archive_days') %}
    {% set through, restate = cost_attribution.ca_setting('closed_through'), cost_attribution.ca_setting('restate') %}
    {% do ref('int_cost_attribution__spellings') %}
    {% if not (cost_attribution.ca_is_writing() and (through or restate)) %}
        {% do return([]) %}
    {% endif %}

    {% set events, terms, usage = cost_attribution.ca_fetch_closings(), cost_attribution.ca_todays_terms(), cost_attribution.ca_fetch_month_totals(priced_usage, days) %}
    {% set closed, planned = cost_attribution.ca_closed_months(events), [] %}
    {% set closing_id = ([cost_attribution.ca_run_started_ms() - 1] + events | map(attribute='closing_id') | list) | max + 1 %}

    {% set months = {} %}
    {% for month, reasons in restate | dictsort %}
        {% set new = reasons | reject('in', closed[month].reasons) | list if month in closed else [] %}
        {% do months.update({month: {'event': 'restated', 'reasons': new}}) if new %}
        {% if month not in closed and not (through and month <= through | string) %}
            {% do cost_attribution.ca_log(month[:7] ~ " is not closed, so it already follows today's settings and is not restated.") %}
        {% endif %}
    {% endfor %}
    {% for month in cost_attribution.ca_months_between((usage.months | list + terms.invoices | list + closed | list), through) if month not in closed %}
        {% do months.update({month: {'event': 'closed', 'reasons': restate.get(month, [])}}) %}
    {% endfor %}

    {% set state = namespace(is_refused=false) %}
    {% for month, change in months | dictsort if not (state.is_refused and change.event == 'closed') %}
        {% set totals = usage.months.get(month, {'cents': 0, 'is_unmeasured': false}) %}
        {% set refusal = cost_attribution.ca_closing_refusal(month, totals, usage.settled_until_ms) %}
        {% if refusal %}
            {% do cost_attribution.ca_log(month[:7] ~ ' is not ' ~ change.event ~ ', because ' ~ refusal ~ '.') %}
            {% set state.is_refused = state.is_refused or change.event == 'closed' %}
        {% else %}
            {% do planned.append({'closing_id': closing_id, 'month': month, 'event': change.event, 'cents': totals.cents, 'is_planned': true, 'terms': cost_attribution.ca_merged(
                terms, {'invoices': terms.invoices.get(month, {}), 'reasons': change.reasons, 'is_unmeasured': totals.is_unmeasured},
            )}) %}
        {% endif %}
    {% endfor %}

    {% set rows = [] %}
    {% for event in planned + cost_attribution.ca_plan_adjustments(events, planned, terms) %}
        {% do rows.append([closing_id, event.month, event.event, event.get('cents'), tojson(event.terms)]) %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}


{# When the statement that holds the pending adjustments closes, the changes behind them count as billed. #}
{% macro ca_plan_adjustments(events, planned, terms) %}
    {% set months, adjusted = cost_attribution.ca_closed_months(events + planned), [] %}
    {% set billed = cost_attribution.ca_billed_months(months) %}
    {% for month, state in (billed.items() if cost_attribution.ca_first_unclosed_month(billed) in months else []) %}
        {% set valuations = cost_attribution.ca_valuations(state, terms.invoices.get(month)) %}
        {% if valuations | length > 1 %}
            {% do adjusted.append({
                'month': month, 'event': 'adjusted', 'terms': {'version': state.versions[-1].closing_id, 'invoices': valuations[-1].invoices},
            }) %}
        {% endif %}
    {% endfor %}
    {% do return(adjusted) %}
{% endmacro %}


{% macro ca_closing_refusal(month, totals, settled_until_ms) %}
    {% set end_ms = cost_attribution.ca_date_to_ms(cost_attribution.ca_month_start(cost_attribution.ca_read_date(month, []), 1)) %}
    {% if end_ms > settled_until_ms %}
        {% do return('it is provisional until ' ~ cost_attribution.ca_ms_to_text(end_ms + cost_attribution.ca_whole_bill_delay_ms())[:16] ~ ' UTC') %}
    {% elif totals.is_provisional %}
        {% do return('it is provisional until its last statements are past their latency') %}
    {% elif totals.unpriced_unit %}
        {% do return('some of its ' ~ totals.unpriced_unit ~ ' usage has no price. Add one to cost_attribution_prices') %}
    {% endif %}
    {% do return(none) %}
{% endmacro %}


{# Each month from the earliest of those `known` to `last`, as text. #}
{% macro ca_months_between(known, last) %}
    {% set first, months = cost_attribution.ca_read_date(known | min, []) if known and last else none, [] %}
    {% for number in (range([(last.year - first.year) * 12 + last.month - first.month + 1, 0] | max) if first else []) %}
        {% do months.append(cost_attribution.ca_month_start(first, number) | string) %}
    {% endfor %}
    {% do return(months) %}
{% endmacro %}


{# {'months': {month: its totals}, 'settled_until_ms': how far the archive has the whole bill}. #}
{% macro ca_fetch_month_totals(priced_usage, days) %}
    {% set query %}
        select
            {{ cost_attribution.ca_date_number(cost_attribution.ca_month_of('usage_date')) }} as day_number,
            {{ cost_attribution.ca_to_cents('coalesce(sum(cost), 0)') }} as cents,
            max(case when cost is null then unit end) as unpriced_unit,
            count(case when is_unmeasured then 1 end) as unmeasured_rows,
            count(case when is_provisional then 1 end) as provisional_rows
        from {{ priced_usage }}
        group by 1
    {% endset %}
    {% set months = {} %}
    {% for row in run_query(query).rows %}
        {% do months.update({cost_attribution.ca_day_to_date(row[0] | int) | string: {
            'cents': row[1] | int, 'unpriced_unit': row[2], 'is_unmeasured': row[3] | int > 0, 'is_provisional': row[4] | int > 0,
        }}) %}
    {% endfor %}
    {% set checked_ms = run_query('select max(' ~ cost_attribution.ca_to_epoch_ms('checked_at') ~ ') as checked_ms from ' ~ days).rows[0][0] or 0 %}
    {% do return({'months': months, 'settled_until_ms': [checked_ms | int, cost_attribution.ca_clock_ms()] | min - cost_attribution.ca_whole_bill_delay_ms()}) %}
{% endmacro %}
