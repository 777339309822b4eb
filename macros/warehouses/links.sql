{# {'url': ...} or {'problem': why there is none}, for a relation's [database, schema, name]. #}
{% macro default__ca_catalog_link(parts, link_settings) %}
    {% do return({'problem': 'Links are built for BigQuery and Databricks only.'}) %}
{% endmacro %}


{# What catalog_link needs that is the same for every node. #}
{% macro default__ca_catalog_link_settings() %}
    {% do return({}) %}
{% endmacro %}
