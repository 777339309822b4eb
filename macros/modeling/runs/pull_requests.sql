{# The tag `pull_request` of a parsed object, where it is a number. #}
{% macro ca_pull_request_of(object) -%}
    {%- set tag = cost_attribution.ca_object_text(object, 'pull_request') -%}
    case
        when {{ cost_attribution.ca_replace_matches(tag, '^' ~ cost_attribution.ca_pull_request_pattern(), "''") }} = ''
        then nullif({{ tag }}, '')
    end
{%- endmacro %}
