{#
    For `cost-attribution report`: all that the page shows, read from the marts.

    `asked` is the period as the options gave it, and `filters` maps keys of the hierarchy to the
    values to keep. With nothing to show, the answer has no `period`.
#}
{% macro ca_report_data(asked, filters, with_users, limits) %}
    {% if target.type not in cost_attribution.ca_supported_warehouses() or not cost_attribution.ca_model_relation('cost_attribution__daily_costs') %}
        {% do return({'error': cost_attribution.ca_unreadable_models(['cost_attribution__daily_costs'])}) %}
    {% endif %}
    {% set answer = {
        'project': project_name, 'target': target.name, 'warehouse': cost_attribution.ca_warehouse_title(target.type), 'tables': {},
    } %}
    {% if not cost_attribution.ca_report_marts_exist(['daily_costs', 'reconciliation', 'chargeback', 'statements', 'queries', 'nodes']) %}
        {% do return(answer) %}
    {% endif %}

    {% set first, last, currency = run_query(cost_attribution.ca_report_history_sql()).rows[0] %}
    {% if first is none %}
        {% do return(answer) %}
    {% endif %}
    {% do answer.update(history={'first': first | string, 'last': last | string}, currency=currency) %}
    {% for key, values in filters.items() %}
        {% set error = cost_attribution.ca_report_filter_error(key, values) %}
        {% if error %}
            {% do return({'error': error}) %}
        {% endif %}
    {% endfor %}

    {% set period = cost_attribution.ca_report_period(asked, first, last) %}
    {% if period.first > period.last %}
        {% do return(answer) %}
    {% endif %}
    {% set days = (period.last - period.first).days + 1 %}
    {% set bar_days = (days + limits.bars - 1) // limits.bars %}
    {% set scope = cost_attribution.ca_merged(period, {'filters': filters, 'with_users': with_users, 'limits': limits, 'bar_days': bar_days}) %}
    {% set units = cost_attribution.ca_report_read(answer, 'units', cost_attribution.ca_report_units_sql(scope)).rows %}
    {% do scope.update(unit=none if not units or units | selectattr(1) | list else units[0][0]) %}
    {% if 'team' not in filters %}
        {% do cost_attribution.ca_report_read(answer, 'bill', cost_attribution.ca_report_bill_sql(scope)) %}
        {% do cost_attribution.ca_report_read(answer, 'total_cost', cost_attribution.ca_report_total_cost_sql(scope)) %}
    {% endif %}
    {% if cost_attribution.ca_report_marts_exist(['forecast', 'anomalies', 'savings']) %}
        {% do cost_attribution.ca_report_read(answer, 'forecast', cost_attribution.ca_report_forecast_sql(scope)) %}
        {% do cost_attribution.ca_report_read(answer, 'anomalies', cost_attribution.ca_report_anomalies_sql(scope)) %}
        {% do cost_attribution.ca_report_read(answer, 'savings', cost_attribution.ca_report_savings_sql(scope)) %}
    {% endif %}

    {% for name, sql in {
        'days': cost_attribution.ca_report_days_sql(scope),
        'provisional_days': cost_attribution.ca_report_provisional_days_sql(scope),
        'breakdown': cost_attribution.ca_report_breakdown_sql(scope),
        'statements': cost_attribution.ca_report_statements_sql(scope),
        'models': cost_attribution.ca_report_models_sql(scope),
        'model_costs': cost_attribution.ca_report_model_costs_sql(scope),
        'readers': cost_attribution.ca_readers_sql('1 = 1'),
        'queries': cost_attribution.ca_report_queries_sql(scope),
        'query_totals': cost_attribution.ca_report_query_totals_sql(scope),
    }.items() %}
        {% do cost_attribution.ca_report_read(answer, name, sql) %}
    {% endfor %}

    {% if cost_attribution.ca_report_marts_exist(['cost_changes', 'code_changes']) %}
        {% do cost_attribution.ca_report_read(answer, 'cost_changes', cost_attribution.ca_report_cost_changes_sql(scope)) %}
        {% do cost_attribution.ca_report_read(answer, 'code_changes', cost_attribution.ca_report_code_changes_sql(scope)) %}
    {% endif %}
    {% if cost_attribution.ca_report_marts_exist(['jobs', 'runs', 'node_runs']) %}
        {% do cost_attribution.ca_report_read(answer, 'jobs', cost_attribution.ca_report_jobs_sql(scope)) %}
        {% do cost_attribution.ca_report_read(answer, 'job_totals', cost_attribution.ca_report_job_totals_sql(scope)) %}
        {% do cost_attribution.ca_report_read(answer, 'model_runs', cost_attribution.ca_report_model_runs_sql(scope)) %}
        {% set runs = cost_attribution.ca_report_read(answer, 'runs', cost_attribution.ca_report_runs_sql(scope)) %}
        {% do cost_attribution.ca_report_read(answer, 'node_runs', cost_attribution.ca_report_node_runs_sql(scope, runs.rows | map('first') | list)) %}
    {% endif %}

    {% do answer.update(unit=scope.unit, bar_days=bar_days, period=dict(zip(period, period.values() | map('string')))) %}
    {% do return(answer) %}
{% endmacro %}


{# The same for each team, printed one at a time as [team, answer]. #}
{% macro ca_report_each_team(asked, filters, with_users, limits) %}
    {% set error = cost_attribution.ca_unreadable_models(['cost_attribution__statements']) %}
    {% if error %}
        {% do return({'error': error}) %}
    {% endif %}
    {% set query = 'select max(team) as spelling from ' ~ cost_attribution.ca_mart('statements') ~ " where line_type = 'team' group by lower(team) order by 1" %}
    {% for team in filters.get('team') or run_query(query).rows | map('first') | list %}
        {% set answer = cost_attribution.ca_report_data(asked, cost_attribution.ca_merged(filters, {'team': [team]}), with_users, limits) %}
        {% if answer.error %}
            {% do return(answer) %}
        {% endif %}
        {% do print('cost-attribution-rows:' ~ tojson([team, answer])) %}
    {% endfor %}
    {% do return({}) %}
{% endmacro %}


{% macro ca_report_marts_exist(names) %}
    {% for name in names if cost_attribution.ca_unreadable_models(['cost_attribution__' ~ name]) %}
        {% do return(false) %}
    {% endfor %}
    {% do return(true) %}
{% endmacro %}


{# The asked days that the marts have, and the first day of the period to compare them with. #}
{% macro ca_report_period(asked, history_first, history_last) %}
    {% set until = cost_attribution.ca_read_date(asked['until'], []) if asked['until'] else history_last %}
    {% set last = until if until < history_last else history_last %}
    {% set since = cost_attribution.ca_read_date(asked['from'], []) if asked['from'] else cost_attribution.ca_add_days(last, 1 - asked.days) %}
    {% set first = since if since > history_first else history_first %}
    {% do return({
        'first': first,
        'last': last,
        'earlier_first': cost_attribution.ca_month_start(first, -1) if asked.is_month else cost_attribution.ca_add_days(first, -1 - (last - first).days),
    }) %}
{% endmacro %}


{# A mistyped name would otherwise read as a team that cost nothing. #}
{% macro ca_report_filter_error(key, values) %}
    {% set sql = 'select distinct ' ~ key ~ ' from ' ~ cost_attribution.ca_mart('daily_costs') ~ ' where ' ~ key ~ ' is not null' %}
    {% if key == 'team' %}
        {# A team can pay a share of idle cost and run nothing. #}
        {% set sql = sql ~ ' union all select distinct team from ' ~ cost_attribution.ca_mart('statements') ~ " where line_type = 'team'" %}
    {% endif %}
    {% set known = run_query(sql).rows | map('first') | unique(case_sensitive=true) | sort %}
    {% for value in values if value not in known %}
        {% set closest = cost_attribution.ca_closest_text(value, known) %}
        {% set names = [] %}
        {% for name in ([closest] if closest else known[:10]) %}
            {% do names.append(cost_attribution.ca_quoted_text(name)) %}
        {% endfor %}
        {% do return(
            'No cost has the ' ~ key ~ ' ' ~ cost_attribution.ca_quoted_text(value) ~ '. '
            ~ ('Did you mean ' ~ names[0] ~ '?' if closest else 'The marts have ' ~ (names | join(', ') or 'none') ~ (' and others.' if known[10:] else '.'))
        ) %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}


{#
    Runs `sql`, and adds its columns to the answer's tables. JSON has neither exact numbers nor
    dates, so those travel as text, beside their kind.
#}
{% macro ca_report_read(answer, name, sql) %}
    {% do print('cost-attribution-progress:Reading ' ~ name | replace('_', ' ')) %}
    {% set table = run_query(sql) %}
    {# A list, because dbt 2 sorts the keys of a mapping. #}
    {% set columns = [] %}
    {% for column in table.columns %}
        {% set known = column | reject('none') | first | default('') %}
        {# On dbt 2 a decimal is not a `number`, so a date is told by its text. #}
        {% set kind = 'plain' if known is string or known is boolean else 'date' if modules.re.match('[0-9]{4}-', known | string) else 'number' %}
        {% set values = column | list if kind == 'plain' else column | map('string') | list %}
        {% do columns.append({'name': column.name | lower, 'kind': kind, 'values': values}) %}
    {% endfor %}
    {% do answer.tables.update({name: columns}) %}
    {% do return(table) %}
{% endmacro %}
