{# The SQL of the report's Overview, Teams and Queries. #}

{% macro ca_report_history_sql() %}
    select min(usage_date) as first_date, max(usage_date) as last_date, max(currency) as only_currency
    from {{ cost_attribution.ca_mart('daily_costs') }}
{% endmacro %}


{# The bill has no owner, so no filter applies. ca_report_data() reads the first two columns. #}
{% macro ca_report_bill_sql(scope) %}
    select
        sum(billed_cost) as cost,
        unit,
        resource_name,
        sum(billed_quantity) as billed,
        {% for category in cost_attribution.ca_ledger_categories() %}
            sum({{ category }}_quantity) as {{ category }},
        {% endfor %}
        sum(abs(difference)) as unexplained,
        count(difference_reason) as source_gaps,
        count(case when billed_by != 'meter' then 1 end) as unmetered_days
    from {{ cost_attribution.ca_mart('reconciliation') }}
    where {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }}
    group by unit, resource_name
    order by billed desc, unit, resource_name
{% endmacro %}


{# The unit to count in when nothing has a price: that of which most was used. #}
{% macro ca_report_units_sql(scope) %}
    select unit, count(cost) as priced_rows, count(case when has_unpriced_usage then 1 end) as unpriced_rows
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }} and unit is not null
        {% if 'team' in scope.filters %}and {{ cost_attribution.ca_report_filters(scope, ['team']) }}{% endif %}
    group by unit
    order by sum(quantity) desc, unit
{% endmacro %}


{% macro ca_report_provisional_days_sql(scope) %}
    select distinct usage_date
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where is_provisional and service = 'compute' and {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }}
{% endmacro %}


{# What the tie-out holds against the bill. #}
{% macro ca_report_total_cost_sql(scope) %}
    select sum(cost) as ledger_cost
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }}
{% endmacro %}


{# The earlier period's days too. #}
{% macro ca_report_days_sql(scope) %}
    select
        usage_date, {{ cost_attribution.ca_report_category() }} as category, env,
        sum({{ cost_attribution.ca_report_amount(scope) }}) as amount, sum(query_count) as queries
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where {{ cost_attribution.ca_report_on_days(scope.earlier_first, scope.last) }} and {{ cost_attribution.ca_report_filters(scope) }}
    group by 1, 2, 3
{% endmacro %}


{# Models one by one, and tests and other nodes by their materialization. The earlier period's too. #}
{% macro ca_report_breakdown_sql(scope) %}
    {% set in_period = cost_attribution.ca_report_on_days(scope.first, scope.last) %}
    select
        {{ cost_attribution.ca_report_category() }} as category,
        case when node_id like 'model.%' then node_id end as model_id,
        case when node_id like 'model.%' then node_name end as model_name,
        materialization,
        team,
        service,
        tool,
        case when {{ in_period }} then 'now' else 'earlier' end as period_name,
        sum({{ cost_attribution.ca_report_amount(scope) }}) as amount,
        sum(query_count) as queries,
        sum(execution_seconds) as seconds_executing
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where {{ cost_attribution.ca_report_on_days(scope.earlier_first, scope.last) }} and {{ cost_attribution.ca_report_filters(scope) }}
    group by 1, 2, 3, 4, 5, 6, 7, 8
{% endmacro %}


{# From the month before the period's first, which may be the last one that is complete. #}
{% macro ca_report_statements_sql(scope) %}
    select
        {%- for name, type in cost_attribution.ca_statement_export_columns().items() %}
        {{ cost_attribution.ca_to_epoch_ms(name) ~ ' as ' if type == 'timestamp' }}{{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ cost_attribution.ca_mart('statements') }}
    where statement_month between {{ cost_attribution.ca_date_literal(cost_attribution.ca_month_start(scope.first, -1)) }} and {{ cost_attribution.ca_date_literal(scope.last) }}
        and {{ cost_attribution.ca_report_filters(scope, ['team']) }}
{% endmacro %}


{# The most expensive queries, and the most expensive of each model. User names do not leave the warehouse unless they were asked for. #}
{% macro ca_report_queries_sql(scope) %}
    {% set order = 'order by amount desc nulls last, execution_seconds desc nulls last, query_id' %}
    with selected as (
        select
            query_id, {{ cost_attribution.ca_to_epoch_ms('started_at') }} as started_ms, category, tool, node_id, node_name, team, env, resource_name,
            {{ 'user_name,' if scope.with_users }}
            status, execution_seconds, {{ cost_attribution.ca_report_amount(scope) }} as amount
        from {{ cost_attribution.ca_mart('queries') }}
        where {{ cost_attribution.ca_report_selection(scope) }}
    ),

    ranked as (
        select *, row_number() over ({{ order }}) as place, row_number() over (partition by node_id {{ order }}) as node_place
        from selected
    )

    select * from ranked
    where place <= {{ scope.limits.queries }} or (node_place = 1 and node_id like 'model.%')
    order by place
{% endmacro %}


{% macro ca_report_query_totals_sql(scope) %}
    select count(*) as queries, sum(execution_seconds) as seconds_executing, sum({{ cost_attribution.ca_report_amount(scope) }}) as amount
    from {{ cost_attribution.ca_mart('queries') }}
    where {{ cost_attribution.ca_report_selection(scope) }}
{% endmacro %}
