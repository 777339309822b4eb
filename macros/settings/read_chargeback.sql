{# {team: given[team]}, where no team is there twice in different letter case. #}
{% macro ca_read_by_team(given, errors) %}
    {% if given is not mapping %}
        {% do errors.append('it must be a mapping from team names') %}
        {% do return({}) %}
    {% endif %}
    {% set by_team = {} %}
    {% for name, value in given.items() %}
        {% do errors.extend([cost_attribution.ca_comma_error(name, value)] | select | list) %}
        {% set team = cost_attribution.ca_read_text(name, 'a team', errors) %}
        {% if team | lower in by_team | map('lower') %}
            {% do errors.append("the team '" ~ team ~ "' is given twice") %}
        {% endif %}
        {% do by_team.update({team: value}) %}
    {% endfor %}
    {% do return(by_team) %}
{% endmacro %}


{% macro ca_read_cost_centers(given, errors) %}
    {% set cost_centers = {} %}
    {% for team, value in cost_attribution.ca_read_by_team(given, errors).items() %}
        {% do cost_centers.update({team: cost_attribution.ca_read_text(value, "the cost center of '" ~ team ~ "'", errors)}) %}
    {% endfor %}
    {% do return(cost_centers) %}
{% endmacro %}


{# Budgets, or weights. #}
{% macro ca_read_team_numbers(given, errors) %}
    {% set numbers = {} %}
    {% for team, value in cost_attribution.ca_read_by_team(given, errors).items() %}
        {% set entry_errors = [] %}
        {% do numbers.update({team: cost_attribution.ca_read_number(value, entry_errors)}) %}
        {% if entry_errors or not 0 <= numbers[team] < 10 ** 12 %}
            {% do errors.append("for '" ~ team ~ "', " ~ (entry_errors[0] if entry_errors else 'the number must not be negative or over twelve digits')) %}
        {% endif %}
    {% endfor %}
    {% do return(numbers) %}
{% endmacro %}


{# The policies as [{resource: a pattern, method, weights}], ending with the default. #}
{% macro ca_read_idle_policy(given, errors) %}
    {% set is_single = given is string or (given is mapping and 'weights' in given) %}
    {% set policy = {'default': given} if is_single else cost_attribution.ca_read_mapping(given, ['default', 'resources'], errors) %}
    {% set resources = policy.get('resources') or {} %}
    {% if resources is not mapping %}
        {% do errors.append('resources must be a mapping from resource names to policies') %}
        {% do return([]) %}
    {% endif %}

    {% set default = policy.get('default') or cost_attribution.ca_setting_definitions().idle_policy.default[0].method %}
    {% set policies = [] %}
    {% for resource, item in resources.items() | list + [('*', default)] %}
        {% set entry_errors = [] %}
        {% set entry = {'resource': resource | string, 'method': item | string | trim | lower} %}
        {% if item is mapping %}
            {% set weights = cost_attribution.ca_read_team_numbers(cost_attribution.ca_read_mapping(item, ['weights'], entry_errors).get('weights'), entry_errors) %}
            {% do entry.update(method='weights', weights=weights) %}
            {% if weights.values() | sum == 0 %}
                {% do entry_errors.append('at least one weight must be above zero') %}
            {% endif %}
        {% elif entry.method not in ('proportional', 'even', 'central') %}
            {% do entry_errors.append("'" ~ item ~ "' is none of proportional, even, central and {weights: ...}") %}
        {% endif %}
        {% if entry_errors %}
            {% do errors.append(('in the default' if loop.last else "in the policy of '" ~ resource ~ "'") ~ ', ' ~ entry_errors[0]) %}
        {% endif %}
        {% do policies.append(entry) %}
    {% endfor %}
    {% do return(policies) %}
{% endmacro %}


{# {the first day of the month: the amount in cents}. #}
{% macro ca_read_invoices(given, errors) %}
    {% set invoices = {} %}
    {% for item in cost_attribution.ca_read_list(given, errors) %}
        {% set entry_errors = [] %}
        {% set entry = cost_attribution.ca_read_mapping(item, ['month', 'amount'], entry_errors) %}
        {% set parts = modules.re.fullmatch('([0-9]{4}-[0-9]{1,2})(-0?1)?', entry.get('month') | string | trim) %}
        {% set month = cost_attribution.ca_read_date(parts[1] ~ '-01', []) if parts else none %}
        {% if not month %}
            {% do entry_errors.append("its month is '" ~ entry.get('month') ~ "', and not a month such as 2026-11") %}
        {% elif month in invoices %}
            {% do entry_errors.append('the month ' ~ parts[1] ~ ' is given twice. Remove one, or add them up if there were two invoices') %}
        {% endif %}

        {% set amount = cost_attribution.ca_read_number(entry.get('amount'), entry_errors) %}
        {% if amount | abs >= 10 ** 12 or amount | round(2) != amount %}
            {% do entry_errors.append('its amount must have at most twelve digits and two decimal places') %}
        {% endif %}
        {% if entry_errors %}
            {% do errors.append('in entry ' ~ loop.index ~ ', ' ~ entry_errors[0]) %}
        {% else %}
            {% do invoices.update({month: (amount * 100) | round | int}) %}
        {% endif %}
    {% endfor %}
    {% do return(invoices) %}
{% endmacro %}
