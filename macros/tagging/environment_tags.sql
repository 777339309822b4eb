{#
    Reads DBT_COST_TAGS: {'tags': {key as written: value}, 'unclear': [why a part may be misread]}.

    It is a JSON object, or pairs written as key=value or key: value. A comma, a semicolon or white
    space ends a value only where another key follows, and quotes keep a value whole.
#}
{% macro ca_environment_tags(variable) %}
    {% set text = variable.strip(',; \t\r\n\ufeff') %}
    {% if text | length > 1 and text[0] in '"\'' and text[-1] == text[0] and text[0] not in text[1:-1] %}
        {% set text = text[1:-1] | trim %}
    {% endif %}
    {% if cost_attribution.ca_as_mapping(text) is not none %}
        {% do return({'tags': cost_attribution.ca_as_mapping(text), 'unclear': []}) %}
    {% endif %}

    {# Braces around pairs are YAML, or JSON that a shell has taken the quotes from. #}
    {% set text = text[1:-1] | trim if text[:1] == '{' and text[-1:] == '}' else text %}
    {% set first = modules.re.match('[^=:]*([=:])', text) %}
    {% set sign = first[1] if first else '=' %}
    {% set key = '["\']?[\\w.-]+["\']?\\s*' ~ sign ~ ('(?!//)' if sign == ':' else '') %}
    {% set quoted = '"[^"]*"|\'[^\']*\'|\u201c[^\u201d]*\u201d' %}
    {% set pair = '(?s)([^' ~ sign ~ ']*?)\\s*' ~ sign ~ '(?:[ \\t]*(' ~ quoted ~ ')|(.*?))(?:[,;\\s]+(?=' ~ key ~ ')|$)' %}

    {% set tags, unclear = {}, [] %}
    {% for written, in_quotes, plain in modules.re.findall(pair, text) %}
        {% set name = written.strip(',; \t\r\n"\'') %}
        {% set value = in_quotes[1:-1] if in_quotes else (plain or '').strip(', \t\r\n') %}
        {% if name and value %}
            {% do unclear.append(name ~ ' is given twice, and the last value counts') if name in tags %}
            {% do tags.update({name: value}) %}
        {% endif %}
        {% if not in_quotes and '://' not in value and modules.re.search('[&|/][\\w.-]+=|,\\s*[\\w.-]+\\s*:\\s|^["\']|["\']$', value) %}
            {% do unclear.append('the value of ' ~ name ~ ' has an unmatched quote, or seems to hold another tag') %}
        {% elif not name or modules.re.search('[,;\\s]', name) %}
            {% do unclear.append('the text before a value is not one key') %}
        {% endif %}
    {% endfor %}
    {% do unclear.append('it has no key=value pair') if text and not first %}
    {% do return({'tags': tags, 'unclear': unclear}) %}
{% endmacro %}
