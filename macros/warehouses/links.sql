{# {'url': ...} or {'problem': why there is none}, for a relation's [database, schema, name]. #}
{% macro default__ca_catalog_link(parts, link_settings) %}
    {% do return({'problem': 'Links are built for BigQuery and Databricks only.'}) %}
{% endmacro %}


{# What catalog_link needs that is the same for every node. #}
{% macro default__ca_catalog_link_settings() %}
    {% do return({}) %}
{% endmacro %}


{# A SQL expression for the sentence that says how to set a warehouse's auto-suspend. #}
{% macro ca_suspend_advice(name, minutes) -%}
    {{ return(adapter.dispatch('ca_suspend_advice', 'cost_attribution')(name, minutes)) }}
{%- endmacro %}


{% macro default__ca_suspend_advice(name, minutes) -%}
    concat('Let ', {{ name }}, ' stop after ', {{ cost_attribution.ca_as_type(minutes, 'text') }}, ' idle min (its auto-suspend, or auto stop).')
{%- endmacro %}
