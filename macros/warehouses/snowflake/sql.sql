{% macro snowflake__ca_recent_dbt_statements(tables, since) -%}
    {{ cost_attribution.ca_commented_statements(cost_attribution.ca_uncollated(tables.query_history), 'start_time', since) }}
{%- endmacro %}


{# ACCOUNT_USAGE times follow the session's zone until they are converted, once. #}
{% macro ca_snowflake_utc(instant) -%}
    cast(convert_timezone('UTC', {{ instant }}) as timestamp_ntz)
{%- endmacro %}


{# A table's name, or if it has collated columns, a subquery in which they are plain text. #}
{% macro ca_snowflake_uncollated(location) %}
    {% set values, collated = [], [] %}
    {% for column in cost_attribution.ca_fetch_rows('describe table ' ~ location) %}
        {% set name = adapter.quote(column.name) %}
        {% do collated.append(name) if 'COLLATE' in column.type %}
        {% do values.append('collate(' ~ name ~ ", '') as " ~ name if name in collated else name) %}
    {% endfor %}
    {% do return('(select ' ~ values | join(', ') ~ ' from ' ~ location ~ ')' if collated else location) %}
{% endmacro %}


{# Snowflake runs serverless tasks and upgrades on pools of its own, which are no warehouse of the account. #}
{% macro ca_snowflake_is_own_pool(name) -%}
    coalesce(startswith({{ name }} || '_', 'COMPUTE_SERVICE_WH_'), false)
{%- endmacro %}


{# The relation that an element of one of ACCESS_HISTORY's arrays names. #}
{% macro ca_snowflake_object_name(element) -%}
    lower(replace({{ element }}['objectName']::varchar, '"', ''))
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
