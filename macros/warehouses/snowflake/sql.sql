{% macro snowflake__ca_recent_dbt_statements(tables, since) -%}
    {{ cost_attribution.ca_commented_statements(tables.query_history, 'start_time', since) }}
{%- endmacro %}


{# ACCOUNT_USAGE times follow the session's zone until they are converted, once. #}
{% macro ca_snowflake_utc(instant) -%}
    cast(convert_timezone('UTC', {{ instant }}) as timestamp_ntz)
{%- endmacro %}


{# SEARCH_OPTIMIZATION_HISTORY names its table in either of two columns, by the account's release bundle. #}
{% macro ca_snowflake_searched_table(location) %}
    {% set columns = cost_attribution.default__ca_source_columns(none, location) if cost_attribution.ca_is_building() else [] %}
    {% do return('table_name' if 'table_name' in columns and 'base_table_name' not in columns else 'base_table_name') %}
{% endmacro %}


{# The relation that an element of one of ACCESS_HISTORY's arrays names. #}
{% macro ca_snowflake_object_name(element) -%}
    lower(replace({{ element }}['objectName']::varchar, '"', ''))
{%- endmacro %}


{% macro snowflake__ca_suspend_advice(name, minutes) -%}
    concat('alter warehouse "', replace({{ name }}, '"', '""'), '" set auto_suspend = ', {{ cost_attribution.ca_as_type(minutes ~ ' * 60', 'text') }}, ';')
{%- endmacro %}
