{% macro snowflake__ca_recent_dbt_statements(tables, since) -%}
    {{ cost_attribution.ca_commented_statements(tables.query_history, 'start_time', since) }}
{%- endmacro %}


{# ACCOUNT_USAGE times follow the session's zone until they are converted, once. #}
{% macro ca_snowflake_utc(instant) -%}
    cast(convert_timezone('UTC', {{ instant }}) as timestamp_ntz)
{%- endmacro %}
