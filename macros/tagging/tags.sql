{% macro tags() %}
    {% if cost_attribution.ca_hides_own_macro('tags') %}
        {% do return(context[project_name]['tags'](*varargs, **kwargs)) %}
    {% endif %}
    {% set pattern = cost_attribution.ca_tag_limits().key_pattern %}
    {% set meta = {} %}
    {% if varargs %}
        {% do exceptions.raise_compiler_error(
            "cost_attribution.tags() takes named arguments, as in tags(team='growth')."
        ) %}
    {% endif %}
    {% for key, value in kwargs.items() %}
        {% if not modules.re.fullmatch(pattern, key) or key in cost_attribution.ca_reserved_keys() %}
            {% do exceptions.raise_compiler_error(
                "cost_attribution.tags() cannot use the key '" ~ key ~ "'. A key matches " ~ pattern
                ~ " and is not one that the package writes itself. Try '"
                ~ cost_attribution.ca_legal_key(key) ~ "'."
            ) %}
        {% endif %}
        {% do meta.update({cost_attribution.ca_meta_key(key): value}) %}
    {% endfor %}
    {% do return(meta) %}
{% endmacro %}
