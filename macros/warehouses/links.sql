{# {'url': ...} or {'problem': why there is none}, for a relation's [database, schema, name]. #}
{% macro default__ca_catalog_link(parts, link_settings) %}
    {% do return({'problem': 'Links are built for BigQuery and Databricks only.'}) %}
{% endmacro %}


{# What catalog_link needs that is the same for every node. #}
{% macro default__ca_catalog_link_settings() %}
    {% do return({}) %}
{% endmacro %}


{# A SQL expression for the statement or command that sets a warehouse's auto-suspend. #}
{% macro ca_suspend_advice(id, name, minutes) -%}
    {{ return(adapter.dispatch('ca_suspend_advice', 'cost_attribution')(id, name, minutes)) }}
{%- endmacro %}


{% macro default__ca_suspend_advice(id, name, minutes) -%}
    concat('alter warehouse ', {{ cost_attribution.ca_quoted_name(name) }}, ' set auto_suspend = ', {{ cost_attribution.ca_as_type(minutes ~ ' * 60', 'text') }}, ';')
{%- endmacro %}


{% macro databricks__ca_suspend_advice(id, name, minutes) -%}
    concat('databricks warehouses edit ', {{ id }}, ' --auto-stop-mins ', {{ cost_attribution.ca_as_type(minutes, 'text') }})
{%- endmacro %}


{# A SQL expression for a name, quoted as this warehouse's statements take it. #}
{% macro ca_quoted_name(name) -%}
    {%- set quote = '`' if target.type in ('bigquery', 'databricks') else '"' -%}
    concat('{{ quote }}', replace({{ name }}, '{{ quote }}', '{{ quote * 2 }}'), '{{ quote }}')
{%- endmacro %}


{# The same for a relation as history names it. Snowflake stores names in upper case. #}
{% macro ca_quoted_relation(key) -%}
    {%- set quote = '`' if target.type in ('bigquery', 'databricks') else '"' -%}
    replace({{ cost_attribution.ca_quoted_name('upper(' ~ key ~ ')' if target.type == 'snowflake' else key) }}, '.', '{{ quote }}.{{ quote }}')
{%- endmacro %}
