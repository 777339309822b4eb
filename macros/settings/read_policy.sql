{% macro ca_read_policy(given, errors) %}
    {# A var that is one Jinja expression arrives as text. #}
    {% set given = fromyaml(given) if given is string else given %}
    {% set given = cost_attribution.ca_read_mapping(given, ['required', 'allowed', 'packages', 'severity'], errors) %}
    {% set policy = {'required': [], 'allowed': {}, 'packages': [], 'severity': {}} %}

    {% for key in cost_attribution.ca_read_policy_list(given.get('required'), 'required', errors) %}
        {% do policy.required.append(cost_attribution.ca_read_policy_key(key, errors)) %}
    {% endfor %}
    {% do policy.packages.extend(cost_attribution.ca_read_policy_list(given.get('packages'), 'packages', errors)) %}

    {% for part, shape in [('allowed', 'each tag to a list of values'), ('severity', 'each check to error, warning or off')]
        if given.get(part) is not none and given[part] is not mapping %}
        {% do errors.append(part ~ ' must map ' ~ shape) %}
        {% do return(policy) %}
    {% endfor %}

    {% for key, values in (given.get('allowed') or {}).items() %}
        {% set texts = cost_attribution.ca_read_policy_list(values, 'allowed.' ~ key, errors) %}
        {% if not texts %}
            {% do errors.append('allowed.' ~ key ~ ' lists no value') %}
        {% endif %}
        {% do policy.allowed.update({cost_attribution.ca_read_policy_key(key | string, errors): texts}) %}
    {% endfor %}

    {% set checks = cost_attribution.ca_default_severities() %}
    {% for check, written in (given.get('severity') or {}).items() %}
        {# YAML reads a bare `off` as false. #}
        {% set severity = 'off' if written is false else render(written | string) | trim | lower %}
        {% set severity = 'warning' if severity == 'warn' else severity %}
        {% if check not in checks %}
            {% set closest = cost_attribution.ca_closest_text(check | string, checks) %}
            {% do errors.append("there is no check '" ~ check ~ "'" ~ (" (did you mean '" ~ closest ~ "'?)" if closest)) %}
        {% elif severity not in ('error', 'warning', 'off') %}
            {% do errors.append("the severity of " ~ check ~ " is '" ~ severity ~ "', and not error, warning or off") %}
        {% endif %}
        {% do policy.severity.update({check: severity}) %}
    {% endfor %}
    {% do return(policy) %}
{% endmacro %}


{# The items as text. dbt leaves Jinja inside a mapping var unrendered. #}
{% macro ca_read_policy_list(given, name, errors) %}
    {% set entry_errors, texts = [], [] %}
    {% for item in (cost_attribution.ca_read_list(given, entry_errors) if given is not none else ()) %}
        {% if item is none or (item is iterable and item is not string) %}
            {% do entry_errors.append('each of its items must be one value') %}
        {% endif %}
        {% do texts.append(render(item) if item is string and '{' in item else cost_attribution.ca_tag_text(item)) %}
    {% endfor %}
    {% do errors.extend(['in ' ~ name ~ ', ' ~ entry_errors[0]] if entry_errors else []) %}
    {% do return(texts | unique(case_sensitive=true) | list) %}
{% endmacro %}


{# A tag's key, which may be written as it is in `meta`. #}
{% macro ca_read_policy_key(written, errors) %}
    {% set key = modules.re.sub('^cost_tag_', '', written) %}
    {% set meant = cost_attribution.ca_key_meant(key, cost_attribution.ca_hierarchy_keys()) or cost_attribution.ca_legal_key(key) %}
    {% if meant != key %}
        {% do errors.append("'" ~ written ~ "' is not a tag key (did you mean '" ~ meant ~ "'?)") %}
    {% endif %}
    {% do return(key) %}
{% endmacro %}
