{# For `cost-attribution savings`. #}
{% macro ca_savings_list(team) %}
    {% set error = cost_attribution.ca_unreadable_models(['cost_attribution__savings', 'cost_attribution__statements']) %}
    {% set error = error or (cost_attribution.ca_report_filter_error('team', [team]) if team else none) %}
    {% if error %}
        {% do return({'error': error}) %}
    {% endif %}
    {% do return({
        'currency': cost_attribution.ca_setting('currency'),
        'savings': cost_attribution.ca_answer_rows(cost_attribution.ca_savings_sql('team = ' ~ cost_attribution.ca_text_literal(team) if team else '1 = 1')),
    }) %}
{% endmacro %}


{% macro ca_savings_sql(condition) %}
    select
        kind, node_id, node_name, resource_name, team, monthly_saving, is_upper_bound, monthly_attributed_cost, evidence,
        {{ cost_attribution.ca_quoted_column('action') }} as advice
    from {{ cost_attribution.ca_mart('savings') }}
    where {{ condition }}
    order by saving_rank
{% endmacro %}


{# For `cost-attribution alerts`. With no `since`, anomalies count from the last settled day. #}
{% macro ca_alerts(since) %}
    {% set error = cost_attribution.ca_unreadable_models(['cost_attribution__anomalies', 'cost_attribution__forecast', 'cost_attribution__jobs']) %}
    {% if error %}
        {% do return({'error': error}) %}
    {% endif %}
    {% set since = since or cost_attribution.ca_add_days(cost_attribution.ca_ms_to_date(cost_attribution.ca_last_run_ms() - cost_attribution.ca_whole_bill_delay_ms()), -1) | string %}
    {% set queries = {
        'anomalies': 'select usage_date, resource_name, direction, cost, expected_cost, category, team, node_name, tool, rule_name from '
            ~ cost_attribution.ca_mart('anomalies') ~ ' where usage_date >= ' ~ cost_attribution.ca_date_literal(since) ~ ' order by usage_date, resource_name',
        'budgets': 'select team, budget, cost_to_date, forecast_cost from ' ~ cost_attribution.ca_mart('forecast') ~ ' where is_over_budget order by team',
        'jobs': 'select job, env, ' ~ cost_attribution.ca_to_epoch_ms('next_expected_at') ~ ' as expected_ms from ' ~ cost_attribution.ca_mart('jobs')
            ~ ' where is_overdue order by job, env',
    } %}
    {% set answer = {'currency': cost_attribution.ca_setting('currency'), 'since': since} %}
    {% for name, query in queries.items() %}
        {% do answer.update({name: cost_attribution.ca_answer_rows(query)}) %}
    {% endfor %}
    {% do return(answer) %}
{% endmacro %}
