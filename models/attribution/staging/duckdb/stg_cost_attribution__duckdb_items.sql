-- No rows: on DuckDB a charge names its own table.
{% if ca_stages("duckdb") %} {{ ca_literal_rows(ca_item_columns(), []) }} {% endif %}
