{# Fills the calling model with one row for each JSON document. A statement may not pass 1 MB, so a
   large project takes several. #}
{% macro ca_insert_documents(documents) %}
    {% set statement_length = 400000 %}
    {% set batch = namespace(rows=[], length=0) %}
    {% for document in documents %}
        {% set row = '(' ~ cost_attribution.ca_text_literal(tojson(document)) ~ ')' %}
        {% do batch.rows.append(row) %}
        {% set batch.length = batch.length + row | length %}
        {% if batch.length > statement_length or loop.last %}
            {% call statement('insert_documents') %}
                insert into {{ this }} (document) values {{ batch.rows | join(',\n') }}
            {% endcall %}
            {% set batch.rows = [] %}
            {% set batch.length = 0 %}
            {% do cost_attribution.ca_keep_table(this, {}) if loop.last %}
        {% endif %}
    {% endfor %}
    {% do return('') %}
{% endmacro %}


{% macro ca_no_documents() -%}
    select {{ cost_attribution.ca_null_as('text') }} as document from (select 1 as one) as one_row where 1 = 0
{%- endmacro %}


{# A query for `fields` of those documents, as text. Two runs at once can each insert one. #}
{% macro ca_document_fields(relation, fields) -%}
    select {{ fields | join(', ') }}
    from (
        select *, row_number() over (partition by node_id order by document) as copy_number
        from (
            select document{% for field in fields %}, {{ cost_attribution.ca_object_text('node_object', field) }} as {{ field }}{% endfor %}
            from (select document, {{ cost_attribution.ca_parse_object('document') }} as node_object from {{ relation }}) as documents
        ) as fields
    ) as copies
    where copy_number = 1
{%- endmacro %}
