{#
    `name` is text, double, timestamp, price, cost, subtotal, estimate or work. Any other name is the
    same on every engine. A subtotal is a cost with digits to spare, without which Spark rounds a
    difference. Work is a whole number, except in DuckDB's source table, where users choose its unit.
#}
{% macro ca_sql_type(name) %}
    {% set types = {
        'text': 'varchar', 'price': 'decimal(18, 9)', 'cost': 'decimal(38, 18)', 'subtotal': 'decimal(32, 18)',
        'estimate': 'decimal(24, 9)', 'work': 'bigint',
    } %}
    {% do types.update({
        'duckdb': {'work': 'decimal(28, 9)'},
        'snowflake': {'timestamp': 'timestamp_ntz'},
        'bigquery': {'text': 'string', 'double': 'float64', 'price': 'numeric', 'cost': 'bignumeric', 'subtotal': 'bignumeric', 'estimate': 'numeric'},
        'databricks': {'text': 'string'},
    }.get(target.type, {})) %}
    {% do return(types.get(name, name)) %}
{% endmacro %}


{% macro ca_as_type(expression, type) %}
    {% do return('cast(' ~ expression ~ ' as ' ~ cost_attribution.ca_sql_type(type) ~ ')') %}
{% endmacro %}


{% macro ca_null_as(type) %}
    {% do return(cost_attribution.ca_as_type('null', type)) %}
{% endmacro %}


{# A select list of `columns`, given as {name: type}, each cast to its type. #}
{% macro ca_typed_columns(columns) %}
    {% set casts = [] %}
    {% for name, type in columns.items() %}
        {% do casts.append(cost_attribution.ca_as_type(name, type) ~ ' as ' ~ name) %}
    {% endfor %}
    {% do return(casts | join(', ')) %}
{% endmacro %}
