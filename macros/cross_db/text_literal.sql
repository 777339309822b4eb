{# Any text as a SQL string literal, or a typed null for none. #}
{% macro ca_text_literal(text) %}
    {% if text is none %}
        {% do return(cost_attribution.ca_null_as('text')) %}
    {% endif %}
    {% set text = cost_attribution.ca_valid_unicode(text | string) | replace('\x00', '') %}
    {% if target.type not in ('snowflake', 'bigquery', 'databricks') %}
        {% do return("'" ~ text | replace("'", "''") ~ "'") %}
    {% endif %}
    {% set escaped = text | replace('\\', '\\\\') | replace("'", "\\'") | replace('\n', '\\n') | replace('\r', '\\r') %}
    {# Spark substitutes ${name} before it parses, even inside a string. #}
    {% do return("'" ~ (escaped | replace('${', '$\\u007b') if target.type == 'databricks' else escaped) ~ "'") %}
{% endmacro %}
