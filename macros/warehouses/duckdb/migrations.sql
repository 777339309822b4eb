{# Work can be a fraction. #}
{% macro duckdb__ca_migrate_queries_format_1(queries) %}
    {% call statement('widen_work') %}alter table {{ queries }} alter column compute_work type {{ cost_attribution.ca_sql_type('work') }}{% endcall %}
    {% do adapter.commit() %}
{% endmacro %}
