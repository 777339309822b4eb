{# BigQuery counts rows only for DML, and format 1 stored its unknown counts as zero. #}
{% macro bigquery__ca_migrate_queries_format_1(queries) %}
    {% call statement('forget_zero_rows') %}
        update {{ queries }} set rows_written = null
        where rows_written = 0 and coalesce(statement_type, '') not in ('INSERT', 'UPDATE', 'DELETE', 'MERGE', 'TRUNCATE_TABLE')
    {% endcall %}
{% endmacro %}
