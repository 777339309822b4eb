{# Each has a folder in macros/warehouses/ and one in models/attribution/staging/. #}
{% macro ca_supported_warehouses() %}
    {% do return(['snowflake', 'bigquery', 'databricks', 'duckdb']) %}
{% endmacro %}


{% macro ca_is_supported() %}
    {% do return(target.type in cost_attribution.ca_supported_warehouses()) %}
{% endmacro %}


{% macro ca_ledger_categories() %}
    {% do return(['dbt_node', 'dbt_overhead', 'other_query', 'idle', 'unattributed']) %}
{% endmacro %}


{% macro ca_billing_units() %}
    {% do return(['credit', 'tib', 'slot_hour', 'dbu', 'ai_credit', 'tib_month', 'gib_month', 'dsu', 'gb', 'hour', 'day']) %}
{% endmacro %}
