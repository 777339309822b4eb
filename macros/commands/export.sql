{# For `cost-attribution export`: prints a month of the mart `statements` or `focus` as rows of JSON, a
   page at a time, so that Jinja never holds it whole. Returns the columns with their types. #}
{% macro ca_export_month(what, month) %}
    {% set error = cost_attribution.ca_unreadable_models(['cost_attribution__statements', 'cost_attribution__focus']) %}
    {% if error %}
        {% do return({'error': error}) %}
    {% endif %}
    {% set first = cost_attribution.ca_read_date(month, []) %}
    {% set query %}
        select max(status) as status
        from {{ cost_attribution.ca_mart('statements') }}
        where statement_month = {{ cost_attribution.ca_date_literal(first) }}
    {% endset %}
    {% set status = run_query(query).rows[0][0] %}
    {% if not status %}
        {% do return({'error': 'There is no statement for ' ~ month[:7] ~ '.'}) %}
    {% endif %}

    {% set is_focus = what == 'focus' %}
    {% set columns = cost_attribution.ca_focus_columns() if is_focus else cost_attribution.ca_statement_export_columns() %}
    {% set rows = cost_attribution.ca_mart('focus') ~ ' where BillingPeriodStart = ' ~ cost_attribution.ca_timestamp_literal(cost_attribution.ca_date_to_ms(first)) if is_focus
        else cost_attribution.ca_mart('statements') ~ ' where statement_month = ' ~ cost_attribution.ca_date_literal(first) %}
    {% set part = cost_attribution.ca_to_epoch_ms('ChargePeriodStart') if is_focus else '0' %}
    {% set parts = run_query(
        'select ' ~ part ~ ' as part, count(*) as row_count, count(' ~ ('BilledCost' if is_focus else '1') ~ ') as priced from ' ~ rows ~ ' group by 1 order by 1'
    ).rows %}
    {% for row in parts if row[1] != row[2] %}
        {% do return({'error': 'Some usage of ' ~ month[:7] ~ ' has no price, and FOCUS allows no null cost. Add it to cost_attribution_prices, then run the cost models.'}) %}
    {% endfor %}

    {% set values, page = {}, 20000 %}
    {% for name, type in columns.items() %}
        {% do values.update({name: cost_attribution.ca_as_type(
            cost_attribution.ca_to_epoch_ms(name) if type == 'timestamp' else cost_attribution.ca_date_number(name) if type == 'date' else name, 'text'
        )}) %}
    {% endfor %}
    {% for row in parts %}
        {% for offset in range(0, row[1] | int, page) %}
            {% set query %}
                select {{ cost_attribution.ca_object_of(values) }} as document
                from {{ rows }} and {{ part }} = {{ row[0] | int }}
                order by {{ columns | join(', ') }}
                limit {{ page }} offset {{ offset }}
            {% endset %}
            {% do print('cost-attribution-rows:' ~ tojson(run_query(query).rows | map('first') | list)) %}
        {% endfor %}
    {% endfor %}
    {% do return({'names': columns | list, 'types': columns.values() | list, 'status': status}) %}
{% endmacro %}


{% macro ca_statement_export_columns() %}
    {% do return({
        'statement_month': 'date',
        'usage_month': 'date',
        'is_adjustment': 'boolean',
        'team': 'text',
        'cost_center': 'text',
        'line_type': 'text',
        'charge_type': 'text',
        'entry_name': 'text',
        'reason': 'text',
        'direct_cost': 'cents',
        'shared_cost': 'cents',
        'invoice_cost': 'cents',
        'total_cost': 'cents',
        'currency': 'text',
        'status': 'text',
        'days_covered': 'bigint',
        'closed_at': 'timestamp',
        'has_unpriced_usage': 'boolean',
    }) %}
{% endmacro %}
