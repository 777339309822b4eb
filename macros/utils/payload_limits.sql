{# The payload's keys from most to least valuable. At a limit, the last are dropped first. #}
{% macro ca_keys_by_value(payload, resolved) %}
    {% set own = [] %}
    {% for level in ['native', 'meta', 'environment', 'profile'] %}
        {% for key, key_level in resolved.levels.items() if key_level == level %}
            {% do own.append(key) %}
        {% endfor %}
    {% endfor %}
    {% do return(
        (cost_attribution.ca_essential_keys() + ['materialized', 'job', 'command', 'full_refresh', 'code_hash'] + own + payload | list)
        | select('in', payload) | unique(case_sensitive=true) | list
    ) %}
{% endmacro %}


{% macro ca_essential_keys() %}
    {% do return(
        ['app', 'cost_tags_version', 'node_hash', 'node_id', 'parent_hash', 'invocation_id', 'node_keys', 'default_keys']
        + cost_attribution.ca_hierarchy_keys()
    ) %}
{% endmacro %}


{# The payload as JSON within the limits of a comment. #}
{% macro ca_encode_comment(payload, resolved) %}
    {% set limits, json = cost_attribution.ca_tag_limits(), tojson(payload) %}
    {% if json | length <= limits.value_length %}
        {% do return(json) %}
    {% endif %}

    {% set kept = payload if payload | length <= limits.tags else cost_attribution.ca_keys_by_value(payload, resolved)[:limits.tags] %}
    {% set fitted = {} %}
    {% for key, text in payload.items() if key in kept %}
        {% do fitted.update({cost_attribution.ca_shorten(key, limits.value_length): cost_attribution.ca_shorten(text, limits.value_length)}) %}
    {% endfor %}
    {% do return(tojson(fitted)) %}
{% endmacro %}
