{# The rules in order, each as {name, match: {field: [patterns]}, tags: {key: [patterns]}, set, from, until, override}. #}
{% macro ca_read_rules(given, errors) %}
    {% set most_rules = 2000 %}
    {% set items = cost_attribution.ca_read_list(given, errors) %}
    {% if items | length > most_rules %}
        {% do errors.append('it has ' ~ items | length ~ ' rules, and the most is ' ~ most_rules) %}
        {% do return([]) %}
    {% endif %}

    {% set rules = {} %}
    {% for item in items %}
        {% set entry_errors = [] %}
        {% set rule = cost_attribution.ca_read_rule(item, entry_errors) %}
        {% if rule.name in rules %}
            {% do entry_errors.append('an earlier rule has the same name') %}
        {% endif %}
        {% if entry_errors %}
            {% set name = " ('" ~ item.name ~ "')" if item is mapping and item.get('name') %}
            {% do errors.append('in rule ' ~ loop.index ~ name ~ ', ' ~ entry_errors[0]) %}
        {% endif %}
        {% do rules.update({rule.name: rule}) %}
    {% endfor %}
    {% do return(rules.values() | list) %}
{% endmacro %}


{% macro ca_read_rule(item, entry_errors) %}
    {% set entry = cost_attribution.ca_read_mapping(item, ['name', 'match', 'set', 'from', 'until', 'override'], entry_errors) %}
    {% for key in ['name', 'match', 'set'] if entry.get(key) is none %}
        {% do entry_errors.append("'" ~ key ~ "' is missing") %}
    {% endfor %}
    {% set rule = {
        'name': cost_attribution.ca_read_text(entry.get('name'), 'name', entry_errors),
        'match': {},
        'tags': {},
        'set': {},
        'from': cost_attribution.ca_read_date(entry['from'], entry_errors) if entry.get('from') is not none else none,
        'until': cost_attribution.ca_read_date(entry.until, entry_errors) if entry.get('until') is not none else none,
        'override': entry.get('override') is not none and cost_attribution.ca_read_boolean(entry.override, entry_errors),
    } %}

    {% set fields = [
        'node_id', 'path', 'dbt_tag', 'project_name', 'env', 'user_name', 'role_name', 'resource_name', 'tool',
        'asset_id', 'service', 'workspace_id', 'query_tag',
    ] %}
    {% for field, value in cost_attribution.ca_read_mapping(entry.get('match'), fields, entry_errors).items() %}
        {% if field != 'query_tag' %}
            {% do rule.match.update({field: cost_attribution.ca_read_patterns(value, field, entry_errors)}) %}
        {% else %}
            {% for key, patterns in cost_attribution.ca_tag_conditions(value).items() %}
                {% if key in cost_attribution.ca_reserved_keys() + cost_attribution.ca_job_keys() %}
                    {% do entry_errors.append("'" ~ key ~ "' is a fact of the run, and not a tag that a rule can match") %}
                {% endif %}
                {% do (rule.match if key in cost_attribution.ca_hierarchy_keys() else rule.tags).update(
                    {key | string: cost_attribution.ca_read_patterns(patterns, key, entry_errors)}
                ) %}
            {% else %}
                {% do entry_errors.append('query_tag names no tag') %}
            {% endfor %}
        {% endif %}
    {% endfor %}

    {% for key, value in cost_attribution.ca_read_mapping(entry.get('set'), cost_attribution.ca_hierarchy_keys(), entry_errors).items() %}
        {% do rule.set.update({key: cost_attribution.ca_read_text(value, key, entry_errors)}) %}
    {% else %}
        {% do entry_errors.append("'set' is empty") %}
    {% endfor %}

    {% if rule['from'] and rule.until and rule['from'] > rule.until %}
        {% do entry_errors.append("'from' is later than 'until'") %}
    {% endif %}
    {% do return(rule) %}
{% endmacro %}


{# A rule's `query_tag` as {key: patterns}. A tag that is not JSON goes by the key query_tag. #}
{% macro ca_tag_conditions(given) %}
    {% do return(given if given is mapping else {'query_tag': given}) %}
{% endmacro %}


{% macro ca_read_readers(given, errors) %}
    {% do return([] if given == [] else cost_attribution.ca_read_patterns(given, 'each pattern', errors)) %}
{% endmacro %}


{# One pattern, or a list of which any may match. #}
{% macro ca_read_patterns(given, what, entry_errors) %}
    {% set patterns = [] %}
    {% for pattern in (given if given is sequence and given is not string and given is not mapping and given else [given]) %}
        {% do patterns.append(cost_attribution.ca_read_text(pattern, what, entry_errors)) %}
    {% endfor %}
    {% do return(patterns) %}
{% endmacro %}
