{# Other adapters parse and compile the models but never send them, so only a supported one fails. #}
{% macro ca_not_implemented(name) %}
    {% if cost_attribution.ca_is_supported() %}
        {% do exceptions.raise_compiler_error('cost_attribution has no macro ' ~ target.type ~ '__' ~ name ~ '.') %}
    {% endif %}
    {% do return('null') %}
{% endmacro %}
