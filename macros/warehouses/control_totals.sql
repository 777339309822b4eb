{#
    For `doctor`: the bill from the date `since` to before `until`, worked out with none of the staging.

    source             where it is from
    is_same_source     the vendor has no second view of its bill, so this reads what the staging does
    query              rows of `part` and `quantity`
    ledger_part        a SQL expression for the part that a row of priced usage belongs to
    ledger_condition   the rows of priced usage that it covers
    tolerance          the share by which the two may differ
#}
{% macro default__ca_control_totals(tables, since, until) %}
    {% set query %}
        select coalesce(lower(service), 'compute') as part, quantity
        from {{ cost_attribution.ca_duckdb_source('charges', connected=true) }} as charges
        where {{ cost_attribution.ca_between_dates('usage_hour', since, until) }}
    {% endset %}
    {% do return({'source': 'the table of charges', 'query': query, 'ledger_part': 'service', 'ledger_condition': 'true', 'tolerance': 0.001}) %}
{% endmacro %}


{# The view's days may follow the session's zone, which moves up to half a day across a month's edges. #}
{% macro snowflake__ca_control_totals(tables, since, until) %}
    {% set query %}
        select lower(service_type) as part, credits_billed as quantity
        from snowflake.account_usage.metering_daily_history
        where usage_date >= {{ cost_attribution.ca_date_literal(since) }} and usage_date < {{ cost_attribution.ca_date_literal(until) }}
    {% endset %}
    {% do return({
        'source': 'METERING_DAILY_HISTORY',
        'query': query,
        'ledger_part': "case when service in ('compute', 'cloud_services') then 'warehouse_metering' else service end",
        'ledger_condition': "unit in ('credit', 'ai_credit')",
        'tolerance': 0.02,
    }) %}
{% endmacro %}


{# No view has BigQuery's bill. This is Google's own sum for on-demand jobs. #}
{% macro bigquery__ca_control_totals(tables, since, until) %}
    {% set query %}
        {% for location in ([tables.jobs_by_organization] if 'jobs_by_organization' in tables else cost_attribution.ca_bigquery_locations('jobs')) %}
        select 'on_demand' as part, sum(total_bytes_billed) / {{ 2 ** 40 }} as quantity
        from {{ location }}
        where creation_time >= {{ cost_attribution.ca_instant_literal(cost_attribution.ca_date_to_ms(since) - cost_attribution.ca_hours_ms(24)) }}
            and {{ cost_attribution.ca_between_dates('end_time', since, until) }}
            and job_type = 'QUERY' and coalesce(statement_type, '') != 'SCRIPT' and coalesce(reservation_id, '') not like '%:%'
            and coalesce(error_result.reason, 'stopped') = 'stopped'
        {{ 'union all' if not loop.last }}
        {% endfor %}
    {% endset %}
    {% do return({'source': 'the bytes that jobs were billed', 'query': query, 'ledger_part': "'on_demand'", 'ledger_condition': "unit = 'tib'", 'tolerance': 0.001, 'is_same_source': true}) %}
{% endmacro %}


{% macro databricks__ca_control_totals(tables, since, until) %}
    {% set query %}
        select coalesce(sku_name, '') as part, sum(usage_quantity) as quantity
        from {{ tables.usage }}
        where usage_date >= {{ cost_attribution.ca_date_literal(since) }} and usage_date < {{ cost_attribution.ca_date_literal(until) }}
            and {{ cost_attribution.ca_is_billed_workspace('workspace_id') }}
        group by 1
    {% endset %}
    {% do return({'source': 'the sum of billable usage', 'query': query, 'ledger_part': 'sku', 'ledger_condition': 'true', 'tolerance': 0.001, 'is_same_source': true}) %}
{% endmacro %}


{% macro ca_between_dates(instant, since, until) -%}
    {{ instant }} >= {{ cost_attribution.ca_instant_literal(cost_attribution.ca_date_to_ms(since)) }}
    and {{ instant }} < {{ cost_attribution.ca_instant_literal(cost_attribution.ca_date_to_ms(until)) }}
{%- endmacro %}
