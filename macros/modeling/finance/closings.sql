{# The events of `archive_closings`, oldest first, followed by those that this run plans if `plan`
   is given. Each is {'closing_id', 'month', 'event', 'terms', 'is_planned'}. Within a run,
   a restatement comes before the adjustment that bills it. #}
{% macro ca_fetch_closings(plan=none) %}
    {% set archive, selects, events = cost_attribution.ca_built_or_deferred('cost_attribution__archive_closings'), [], [] %}
    {% for relation in [archive, plan] if relation and cost_attribution.ca_is_writing() %}
        {% do selects.append(
            'select closing_id, ' ~ cost_attribution.ca_date_number('usage_month') ~ ' as day_number, event, terms, '
            ~ (1 if relation == plan else 0) ~ ' as is_planned from ' ~ relation
        ) %}
    {% endfor %}
    {% for row in (run_query(selects | join('\nunion all\n') ~ '\norder by 5, 1, 2, 3 desc').rows if selects else []) %}
        {% do events.append({
            'closing_id': row[0] | int,
            'month': cost_attribution.ca_day_to_date(row[1] | int) | string,
            'event': row[2],
            'terms': fromjson(row[3]),
            'is_planned': row[4] | int == 1,
        }) %}
    {% endfor %}
    {% do return(events) %}
{% endmacro %}


{# {month: what its events come to}:
     closing    the event that closed it. Of two runs that both did, the first counts.
     versions   the events whose owners, prices and policies it is valued at: the last that
                statements have billed, and each restatement since
     invoices   its invoice entries as they have been billed
     reasons    those for which it has been restated #}
{% macro ca_closed_months(events) %}
    {% set months = {} %}
    {% for event in events %}
        {% set month, reasons = months.get(event.month), event.terms.get('reasons', []) %}
        {% if event.event == 'closed' and not month %}
            {% do months.update({event.month: {'closing': event, 'versions': [event], 'invoices': event.terms.invoices, 'reasons': reasons}}) %}
        {% elif event.event == 'restated' and month and reasons | reject('in', month.reasons) | list %}
            {% do month.update(versions=month.versions + [event], reasons=month.reasons + reasons) %}
        {% elif event.event == 'adjusted' and month and not event.is_planned %}
            {% set unbilled = month.versions | selectattr('closing_id', 'ge', event.terms.version) | list %}
            {% do month.update(versions=unbilled or month.versions[-1:], invoices=event.terms.invoices) %}
        {% endif %}
    {% endfor %}
    {% do return(months) %}
{% endmacro %}


{# The same, with what this run has planned. #}
{% macro ca_closing_months() %}
    {% do return(cost_attribution.ca_closed_months(cost_attribution.ca_fetch_closings(ref('int_cost_attribution__closing_plan')))) %}
{% endmacro %}


{# The months that had been closed before this run's plan. #}
{% macro ca_billed_months(months) %}
    {% set billed = {} %}
    {% for month, state in months | dictsort if not state.closing.is_planned %}
        {% do billed.update({month: state}) %}
    {% endfor %}
    {% do return(billed) %}
{% endmacro %}


{# The statement on which adjustments to those months go. #}
{% macro ca_first_unclosed_month(billed) %}
    {% do return(cost_attribution.ca_month_start(cost_attribution.ca_read_date(billed | list | max, []), 1) | string if billed else none) %}
{% endmacro %}


{# The valuations of a closed month, in order, each {'basis', 'terms', 'invoices', 'reason'}. What one
   differs by from the one before is an adjustment, and the last is what the month should have been.
   A basis numbers the month's versions from 1. #}
{% macro ca_valuations(state, todays_invoices) %}
    {% set first = state.versions[0] %}
    {% set valuations = [{'basis': 1, 'terms': first.terms, 'invoices': state.invoices, 'reason': 'usage changed'}] %}
    {% for version in ([] if state.closing.is_planned else state.versions) %}
        {% set earlier = [state.invoices] if loop.first else [version.terms.invoices, state.invoices] %}
        {% set invoices = cost_attribution.ca_closed_invoices(todays_invoices, state.invoices, earlier) %}
        {% if not loop.first or invoices != state.invoices %}
            {% set reason = 'invoice changed' if loop.first else version.terms.reasons | join('; ') %}
            {% do valuations.append({'basis': loop.index, 'terms': version.terms, 'invoices': invoices, 'reason': reason}) %}
        {% endif %}
    {% endfor %}
    {% do return(valuations) %}
{% endmacro %}


{% macro ca_in_months(months, month='usage_month') -%}
    {%- for first_day in months -%}
        {{ month ~ ' in (' if loop.first }}{{ cost_attribution.ca_date_literal(first_day) }}{{ ')' if loop.last else ', ' }}
    {%- else -%}
        1 = 0
    {%- endfor -%}
{%- endmacro %}


{# A query for the archived lines of the closed statements. #}
{% macro ca_closed_lines(billed) %}
    {% set lines, closings = cost_attribution.ca_built_or_deferred('cost_attribution__archive_closed_lines'), [] %}
    {% if not (billed and lines) %}
        {% do return(cost_attribution.ca_literal_rows(cost_attribution.ca_closed_lines_table().columns, [])) %}
    {% endif %}
    {% for month, state in billed.items() %}
        {% do closings.append([month, state.closing.closing_id]) %}
    {% endfor %}
    {% set query %}
        {#- Two runs at once can each insert a line. #}
        select distinct {{ cost_attribution.ca_closed_lines_table().columns | join(', ') }}
        from {{ lines }} as lines
        inner join ({{ cost_attribution.ca_literal_rows({'statement_month': 'date', 'closing_id': 'bigint'}, closings) }}) as closings
            using (statement_month, closing_id)
    {% endset %}
    {% do return(query) %}
{% endmacro %}


{# Whether a month can still be reached by usage that is within its latency. #}
{% macro ca_is_open_month(month, delay_ms) -%}
    {{ month }} >= {{ cost_attribution.ca_date_literal(cost_attribution.ca_month_start(cost_attribution.ca_ms_to_date(cost_attribution.ca_clock_ms() - delay_ms))) }}
{%- endmacro %}


{% macro ca_month_status(month, is_closed, days_covered) -%}
    case
        when {{ is_closed }} then 'closed'
        when {{ cost_attribution.ca_is_open_month(month, cost_attribution.ca_whole_bill_delay_ms()) }} then 'open'
        when {{ days_covered }} < {{ cost_attribution.ca_days_in_month(month) }} then 'partial'
        else 'complete'
    end
{%- endmacro %}
