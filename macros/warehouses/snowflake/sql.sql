{% macro snowflake__ca_recent_dbt_statements(tables, since) -%}
    {{ cost_attribution.ca_commented_statements(tables.query_history, 'start_time', since) }}
{%- endmacro %}


{# ACCOUNT_USAGE times follow the session's zone until they are converted, once. #}
{% macro ca_snowflake_utc(instant) -%}
    cast(convert_timezone('UTC', {{ instant }}) as timestamp_ntz)
{%- endmacro %}


{# Before the release bundle 2026_06, SEARCH_OPTIMIZATION_HISTORY does not name its table. #}
{% macro ca_snowflake_names_searched_tables(location) %}
    {% do return(not cost_attribution.ca_is_building() or 'base_table_name' in cost_attribution.default__ca_source_columns(none, location)) %}
{% endmacro %}


{# The relation that an element of one of ACCESS_HISTORY's arrays names. #}
{% macro ca_snowflake_object_name(element) -%}
    lower(replace({{ element }}['objectName']::varchar, '"', ''))
{%- endmacro %}


{% macro snowflake__ca_suspend_advice(name, minutes) -%}
    concat('alter warehouse "', replace({{ name }}, '"', '""'), '" set auto_suspend = ', {{ cost_attribution.ca_as_type(minutes ~ ' * 60', 'text') }}, ';')
{%- endmacro %}


{# Whether a service bills in AI Credits, which have a price of their own. AI_SERVICES does not. #}
{% macro ca_snowflake_is_ai_service(service) -%}
    (
        lower({{ service }}) != 'ai_services'
        and (
            {%- for start in ['ai_', 'cortex_', 'batch_cortex_', 'snowflake_coco', 'snowflake_cowork', 'snowflake_intelligence'] %}
            startswith(lower({{ service }}), '{{ start }}'){{ ' or' if not loop.last }}
            {%- endfor %}
        )
    )
{%- endmacro %}
