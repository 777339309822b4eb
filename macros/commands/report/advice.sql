{# The SQL of the report's forecast, anomalies, savings and model pages. #}

{% macro ca_report_forecast_sql(scope) %}
    select usage_month, team, cost_to_date, forecast_cost, forecast_low, forecast_high, budget, is_over_budget
    from {{ cost_attribution.ca_mart('forecast') }}
    where {{ cost_attribution.ca_report_filters(scope, ['team']) }}
{% endmacro %}


{# What a whole resource cost is not one team's to see. #}
{% macro ca_report_anomalies_sql(scope) %}
    select
        usage_date, resource_name, direction, category, team, node_id, node_name, tool, rule_name, cause_change
        {{ ', cost, expected_cost' if 'team' not in scope.filters }}
    from {{ cost_attribution.ca_mart('anomalies') }}
    where {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }} and {{ cost_attribution.ca_report_filters(scope, ['team']) }}
    order by usage_date desc, resource_name
{% endmacro %}


{% macro ca_report_savings_sql(scope) %}
    {{ cost_attribution.ca_savings_sql(cost_attribution.ca_report_filters(scope, ['team']) ~ (' and not includes_other_teams' if 'team' in scope.filters else '')) }}
{% endmacro %}


{% macro ca_report_models_sql(scope) %}
    select node_id, node_name, path, cost_center, relation_url, parents, exposures, reads_last_30_days, is_current
    from {{ cost_attribution.ca_mart('nodes') }}
    where resource_type = 'model' and package_name != 'cost_attribution'
{% endmacro %}


{# A long period is drawn in bars of several days. #}
{% macro ca_report_model_costs_sql(scope) %}
    select
        node_id,
        {{ cost_attribution.ca_whole_quotient(cost_attribution.ca_date_number('usage_date') ~ ' - ' ~ cost_attribution.ca_date_to_day(scope.first), scope.bar_days) }} as bar,
        sum({{ cost_attribution.ca_report_amount(scope) }}) as amount
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where {{ cost_attribution.ca_report_selection(scope) }} and node_id like 'model.%'
    group by 1, 2
{% endmacro %}


{% macro ca_report_model_runs_sql(scope) %}
    select node_id, invocation_id, job, status, amount, started_ms
    from (
        select
            node_id, invocation_id, job, status, cost as amount, {{ cost_attribution.ca_to_epoch_ms('started_at') }} as started_ms,
            row_number() over (partition by node_id order by started_at desc, invocation_id) as place
        from {{ cost_attribution.ca_mart('node_runs') }}
        where {{ cost_attribution.ca_report_during(scope, 'started_at') }} and {{ cost_attribution.ca_report_filters(scope) }} and node_id like 'model.%'
    ) as ranked
    where place <= {{ scope.limits.runs_per_model }}
    order by node_id, place
{% endmacro %}
