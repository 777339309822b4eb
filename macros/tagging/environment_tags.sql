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
    {% set sign = cost_attribution.ca_first_group('([=:])', text) %}
    {% if not sign %}
        {% do return({'tags': {}, 'unclear': ['it has no key=value pair'] if text else []}) %}
    {% endif %}

    {% set tags, unclear = {}, [] %}
    {% for name, value, is_quoted in cost_attribution.ca_split_pairs(text, sign) %}
        {% if not name or modules.re.search('[,;\\s{"]', name) %}
            {% do unclear.append('the text before a value is not one key') %}
        {% elif name in tags %}
            {% do unclear.append(name ~ ' is given twice, and the last value counts') %}
        {% elif not is_quoted and '://' not in value and modules.re.search('[&|/][\\w.-]+=|[,;]\\s*[\\w.-]+\\s*[:=]|^["\']|["\']$', value) %}
            {% do unclear.append('the value of ' ~ name ~ ' has an unmatched quote, or seems to hold another tag') %}
        {% endif %}
        {% do tags.update({name: value} if name and value else {}) %}
    {% endfor %}
    {% do return({'tags': tags, 'unclear': unclear}) %}
{% endmacro %}


{# [(key, value, whether the value was in quotes)], where `sign` stands between a key and its value. #}
{% macro ca_split_pairs(text, sign) %}
    {% set next_key = '["\']?[\\w.-]+["\']?[ \\t]*' ~ sign ~ ('(?!//)' if sign == ':' else '') %}
    {% set quoted = '"[^"]*"|\'[^\']*\'|\u201c[^\u201d]*\u201d' %}
    {% set pair = '(?s)([^' ~ sign ~ ']*)' ~ sign ~ '(?:[ \\t]*(' ~ quoted ~ ')|(.*?))(?:[,;\\s]+(?=' ~ next_key ~ ')|$)' %}
    {% set pairs, rest = [], namespace(text=text) %}
    {% for _ in text.split(sign)[1:] %}
        {% set found = modules.re.match(pair, rest.text) %}
        {% if found %}
            {% set rest.text = rest.text[found.group(0) | length:] %}
            {% set value = found.group(2)[1:-1] if found.group(2) else (found.group(3) or '').strip(', \t\r\n') %}
            {% do pairs.append((found.group(1).strip(',; \t\r\n"\''), value, found.group(2) is string)) %}
        {% endif %}
    {% endfor %}
    {% do return(pairs) %}
{% endmacro %}
