{# The tables that users fill. A column that is not required may be left out. #}
{% macro ca_duckdb_tables() %}
    {% do return({
        'queries': {
            'required': ['query_id', 'resource_name', 'started_at', 'ended_at'],
            'types': {
                'query_id': 'text', 'resource_name': 'text', 'started_at': 'timestamp', 'ended_at': 'timestamp',
                'queued_ms': 'bigint', 'execution_ms': 'bigint', 'work': 'work', 'status': 'text', 'error_code': 'text',
                'statement_type': 'text', 'rows_written': 'bigint', 'bytes_scanned': 'bigint', 'bytes_spilled': 'bigint',
                'target_relation': 'text', 'user_name': 'text', 'role_name': 'text', 'query_text': 'text', 'query_tag': 'text',
                'query_hash': 'text',
            },
        },
        'charges': {
            'required': ['resource_name', 'usage_hour', 'unit', 'quantity'],
            'types': {
                'resource_name': 'text', 'service': 'text', 'sku': 'text', 'usage_hour': 'timestamp', 'unit': 'text',
                'quantity': 'decimal(27, 9)', 'busy_quantity': 'decimal(27, 9)', 'list_price': 'price', 'currency': 'text',
                'relation_name': 'text', 'tags': 'text',
            },
        },
        'reads': {'required': ['query_id', 'relation_name'], 'types': {'query_id': 'text', 'relation_name': 'text'}},
    }) %}
{% endmacro %}


{#
    A subquery for one of those tables, with the documented names and types. A table that was read
    from a CSV has the header as it was typed, and whatever types DuckDB guessed.
#}
{% macro ca_duckdb_source(name, connected=none) %}
    {% set location, table = cost_attribution.ca_readable_tables()[name], cost_attribution.ca_duckdb_tables()[name] %}
    {# An error in staging would be repeated for every model, so a missing table is left to the first one's SQL. #}
    {% if not (connected or (cost_attribution.ca_is_building() and cost_attribution.ca_duckdb_has_table(location))) %}
        {% do return('(select * from ' ~ location ~ ')') %}
    {% endif %}

    {% set found, columns = cost_attribution.ca_duckdb_columns(location), [] %}
    {% for column, type in table.types.items() %}
        {% set given = found.get(cost_attribution.ca_bare_letters(column)) %}
        {% if not given and column in table.required %}
            {% do exceptions.raise_compiler_error(
                location ~ ' has no column ' ~ column ~ '. It has ' ~ cost_attribution.ca_first_few(found.values() | map(attribute='name') | list, 6)
                ~ '. If those are not its header, load the CSV with `skip` and `header`. docs/duckdb.md lists the columns.'
            ) %}
        {% endif %}
        {% do columns.append((cost_attribution.ca_duckdb_value(given, type, location ~ '.' ~ column) if given else cost_attribution.ca_null_as(type)) ~ ' as ' ~ column) %}
    {% endfor %}
    {% do return('(select ' ~ columns | join(', ') ~ ' from ' ~ location ~ ')') %}
{% endmacro %}


{% macro ca_duckdb_value(column, type, label) -%}
    {%- set text = 'regexp_replace(replace(cast(' ~ column.name ~ " as varchar), chr(160), ' '), '^\\s+|\\s+$', '', 'g')" -%}
    {%- if label.endswith('.query_text') -%}
        cast({{ column.name }} as varchar)
    {%- elif type == 'text' -%}
        nullif({{ text }}, '')
    {%- elif type == 'timestamp' and column.type.startswith('TIMESTAMP') -%}
        {{ column.name }}
    {%- elif column.type != 'VARCHAR' and type != 'timestamp' -%}
        {{ cost_attribution.ca_as_type(column.name, type) }}
    {%- else -%}
        {#- Text with no offset is UTC, and not the session's zone. -#}
        {%- set value = 'coalesce(make_timestamp(epoch_us(try_cast(case when regexp_matches(' ~ text ~ ", ':.*[-+Z]') then " ~ text
            ~ ' end as timestamptz))), try_cast(' ~ text ~ ' as timestamp))' if type == 'timestamp'
            else 'try_cast(' ~ text ~ ' as ' ~ cost_attribution.ca_sql_type(type) ~ ')' -%}
        case
            when lower({{ text }}) not in ('', 'null', '\n', 'n/a', 'na', 'nan', 'none', '-')
            then coalesce({{ value }}, error(concat(
                {{ cost_attribution.ca_text_literal(label) }}, ' has the value ''', {{ column.name }}, ''', which is not ',
                '{{ 'a time written like 2026-11-30 14:00:00' if type == 'timestamp' else 'a number written like 1234.5' }}.'
            )))
        end
    {%- endif -%}
{%- endmacro %}


{# Reading every value also finds one that is not of its column's type. #}
{% macro duckdb__ca_source_columns(name, location) %}
    {% do return(run_query('select max(columns(*)) from ' ~ cost_attribution.ca_duckdb_source(name, connected=true)).column_names | list) %}
{% endmacro %}


{# DuckDB cannot catch an error, so it looks at the table and its columns. #}
{% macro duckdb__ca_probe_tables(tables) %}
    {% set problems = {} %}
    {% for name, table in tables.items() %}
        {% if not cost_attribution.ca_duckdb_has_table(table.location) %}
            {% do problems.update({name: 'It does not exist.'}) %}
        {% else %}
            {% set missing = table.columns | map('replace', '_', '') | reject('in', cost_attribution.ca_duckdb_columns(table.location)) | list %}
            {% do problems.update({name: 'It needs the columns ' ~ table.columns | join(' and ') ~ '.'}) if missing %}
        {% endif %}
    {% endfor %}
    {% do return(problems) %}
{% endmacro %}


{# {a column's name in bare letters: its quoted name and its type} #}
{% macro ca_duckdb_columns(location) %}
    {% set found = {} %}
    {% for row in cost_attribution.ca_fetch_rows('select column_name, column_type from (describe ' ~ location ~ ')') %}
        {% do found.update({cost_attribution.ca_bare_letters(row.column_name): {'name': '"' ~ row.column_name | replace('"', '""') ~ '"', 'type': row.column_type}}) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# Only a table of the package's own schema is looked for. One that the user names may be a file or a view elsewhere. #}
{% macro ca_duckdb_has_table(location) %}
    {% set schema, _, name = location.partition('.') %}
    {% do return(schema != 'cost_attribution_source' or adapter.get_relation(target.database, schema, name) is not none) %}
{% endmacro %}


{# A relation as users write it, in the form of a node's key. Its database may be left out. #}
{% macro ca_duckdb_relation_key(name) -%}
    lower(case when {{ name }} like '%.%' and {{ name }} not like '%.%.%' then {{ cost_attribution.ca_text_literal(target.database ~ '.') }} else '' end || replace({{ name }}, '"', ''))
{%- endmacro %}
