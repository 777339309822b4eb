{# A tag's value as text: booleans in lower case, dates in ISO form, collections as JSON. #}
{% macro ca_tag_text(value) %}
    {% if value is none or value is undefined %}
        {% do return('') %}
    {% endif %}
    {% set plain = cost_attribution.ca_json_safe(value) %}
    {% do return(plain if plain is string else tojson(plain)) %}
{% endmacro %}


{# `tojson` fails on dates, which YAML makes of any unquoted 2026-01-31. #}
{% macro ca_json_safe(value) %}
    {% if value is string or value is number or value is none %}
        {% do return(value) %}
    {% elif value is mapping %}
        {% set safe = {} %}
        {% for key, item in value.items() %}
            {% do safe.update({key | string: cost_attribution.ca_json_safe(item)}) %}
        {% endfor %}
        {% do return(safe) %}
    {% elif value is iterable and value is not undefined %}
        {% set safe = [] %}
        {% for item in value %}
            {% do safe.append(cost_attribution.ca_json_safe(item)) %}
        {% endfor %}
        {% do return(safe) %}
    {% endif %}
    {% do return(value | string) %}
{% endmacro %}


{# Python's text can hold half of a surrogate pair, which cannot be sent. dbt 2.0's cannot. #}
{% macro ca_valid_unicode(text) %}
    {% do return(text.encode('utf-8', 'replace').decode() if text.encode is defined else text) %}
{% endmacro %}


{# dict.fromkeys(), which dbt 2.0 lacks. #}
{% macro ca_each_key_as(keys, value) %}
    {% set mapping = {} %}
    {% for key in keys %}
        {% do mapping.update({key: value}) %}
    {% endfor %}
    {% do return(mapping) %}
{% endmacro %}


{# A new mapping with the entries of both. The second wins. #}
{% macro ca_merged(first, second) %}
    {% set merged = {} %}
    {% do merged.update(first) %}
    {% do merged.update(second) %}
    {% do return(merged) %}
{% endmacro %}


{# A mapping, or the JSON text of one, as a mapping. Anything else gives none. #}
{% macro ca_as_mapping(value) %}
    {# dbt 2 would read YAML too. #}
    {% set parsed = fromjson(value, false) if value is string and modules.re.match('\\s*\\{\\s*["}]', value) else value %}
    {% do return(parsed if parsed is mapping else none) %}
{% endmacro %}


{# The first group of the pattern's first match, or none. In dbt 2 only re.match() has groups. #}
{% macro ca_first_group(pattern, text) %}
    {% set found = modules.re.match('(?s).*?' ~ pattern, text) %}
    {% do return(found.group(1) if found else none) %}
{% endmacro %}
