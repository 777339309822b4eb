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
        count(case when has_unpriced_usage then 1 end) as unpriced_days,
        count(case when billed_by != 'meter' then 1 end) as unmetered_days
    from {{ cost_attribution.ca_mart('reconciliation') }}
    where {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }}
    group by unit, resource_name
    order by billed desc, unit, resource_name
{% endmacro %}


{% macro ca_report_provisional_days_sql(scope) %}
    select distinct usage_date
    from {{ cost_attribution.ca_mart('reconciliation') }}
    where is_provisional and {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }}
{% endmacro %}


{# What the tie-out holds against the bill. #}
{% macro ca_report_total_cost_sql(scope) %}
    select sum(cost) as ledger_cost
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }}
{% endmacro %}


{# The earlier period's days too. #}
{% macro ca_report_days_sql(scope) %}
    select usage_date, category, env, sum({{ cost_attribution.ca_report_amount(scope) }}) as amount, sum(query_count) as queries
    from {{ cost_attribution.ca_mart('daily_costs') }}
    where {{ cost_attribution.ca_report_on_days(scope.earlier_first, scope.last) }} and {{ cost_attribution.ca_report_filters(scope) }}
    group by usage_date, category, env
{% endmacro %}


{# Models one by one, and tests and other nodes by their materialization. #}
{% macro ca_report_breakdown_sql(scope) %}
    with
        selected as (
            select
                category,
                case when node_id like 'model.%' then node_id end as model_id,
                case when node_id like 'model.%' then node_name end as model_name,
                materialization,
                team,
                {{ cost_attribution.ca_report_amount(scope) }} as day_amount,
                query_count,
                execution_seconds
            from {{ cost_attribution.ca_mart('daily_costs') }}
            where {{ cost_attribution.ca_report_selection(scope) }}
        ),

        catalog_links as (select node_id, relation_url from {{ cost_attribution.ca_mart('nodes') }})

    select
        category,
        model_id,
        model_name,
        relation_url,
        materialization,
        team,
        sum(day_amount) as amount,
        sum(query_count) as queries,
        sum(execution_seconds) as seconds_executing
    from selected
    left join catalog_links on selected.model_id = catalog_links.node_id
    group by category, model_id, model_name, relation_url, materialization, team
{% endmacro %}


{# From the month before the period's first, which may be the last one that is closed. #}
{% macro ca_report_chargeback_sql(scope) %}
    {% set month_before = cost_attribution.ca_month_start(scope.first, -1) %}
    select
        usage_month, line_type, team, cost_center, direct_cost, shared_cost, total_cost, currency,
        is_invoiced, is_open, has_unpriced_usage
    from {{ cost_attribution.ca_mart('chargeback') }}
    where
        usage_month between {{ cost_attribution.ca_date_literal(month_before) }} and {{ cost_attribution.ca_date_literal(scope.last) }}
        and {{ cost_attribution.ca_report_filters(scope, ['team']) }}
{% endmacro %}


{# User names do not leave the warehouse unless they were asked for. #}
{% macro ca_report_queries_sql(scope) %}
    select
        query_id,
        {{ cost_attribution.ca_to_epoch_ms('started_at') }} as started_ms,
        category,
        tool,
        node_name,
        team,
        env,
        resource_name,
        {{ 'user_name,' if scope.with_users }}
        status,
        execution_seconds,
        {{ cost_attribution.ca_report_amount(scope) }} as amount
    from {{ cost_attribution.ca_mart('queries') }}
    where {{ cost_attribution.ca_report_selection(scope) }}
    order by amount desc nulls last, execution_seconds desc nulls last, query_id
    limit {{ scope.limits.queries }}
{% endmacro %}


{% macro ca_report_query_totals_sql(scope) %}
    select count(*) as queries, sum(execution_seconds) as seconds_executing, sum({{ cost_attribution.ca_report_amount(scope) }}) as amount
    from {{ cost_attribution.ca_mart('queries') }}
    where {{ cost_attribution.ca_report_selection(scope) }}
{% endmacro %}
