{% macro databricks__ca_migrate_queries_format_1(queries) %}
    {% call statement('cluster_by_date') %}alter table {{ queries }} cluster by (usage_date){% endcall %}
{% endmacro %}
