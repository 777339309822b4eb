{# The first day of a month. #}
{% macro ca_read_month(given, errors) %}
    {% set parts = modules.re.fullmatch('([0-9]{4}-[0-9]{1,2})(-0?1)?', given | string | trim) %}
    {% set month = cost_attribution.ca_read_date(parts[1] ~ '-01', []) if parts else none %}
    {% if not month %}
        {% do errors.append("the month is '" ~ given ~ "', and not one such as 2026-11") %}
    {% endif %}
    {% do return(month) %}
{% endmacro %}


{# The entries as [{'month', 'name', 'cents', 'share'}]. The invoice itself has the name ''. #}
{% macro ca_read_invoices(given, errors) %}
    {% set entries = {} %}
    {% for item in cost_attribution.ca_read_list(given, errors) %}
        {% set entry_errors = [] %}
        {% set entry = cost_attribution.ca_read_mapping(item, ['month', 'amount', 'name', 'share'], entry_errors) %}
        {% set month = cost_attribution.ca_read_month(entry.get('month'), entry_errors) | string %}
        {% set name = '' if entry.get('name') is none else cost_attribution.ca_read_text(entry['name'], 'its name', entry_errors) %}
        {% set amount = cost_attribution.ca_read_number(entry.get('amount'), entry_errors) %}
        {% set share = none if entry.get('share') is none else cost_attribution.ca_read_sharing(entry.share, entry_errors) %}
        {% if month ~ name | lower in entries %}
            {% do entry_errors.append(
                "the name '" ~ name ~ "' is given twice for " ~ month[:7] if name
                else 'the month ' ~ month[:7] ~ ' is given twice. Remove one, or give a name to each that adds to the invoice'
            ) %}
        {% elif amount | abs >= 10 ** 12 or amount | round(2) != amount %}
            {% do entry_errors.append('its amount must have at most twelve digits and two decimal places') %}
        {% endif %}
        {% if entry_errors %}
            {% do errors.append('in entry ' ~ loop.index ~ ', ' ~ entry_errors[0]) %}
        {% endif %}
        {% do entries.update({month ~ name | lower: {'month': month, 'name': name, 'cents': (amount * 100) | round | int, 'share': share}}) %}
    {% endfor %}
    {% do return(entries.values() | list) %}
{% endmacro %}


{# {the first day of a month, as text: the reasons for which it is restated}. #}
{% macro ca_read_restatements(given, errors) %}
    {% set reasons = {} %}
    {% for item in ([given] if given is mapping else cost_attribution.ca_read_list(given, errors)) %}
        {% set entry_errors = [] %}
        {% set entry = cost_attribution.ca_read_mapping(item, ['month', 'reason'], entry_errors) %}
        {% set month = cost_attribution.ca_read_month(entry.get('month'), entry_errors) | string %}
        {% set reason = cost_attribution.ca_read_text(entry.get('reason'), 'its reason', entry_errors) %}
        {% if reason in reasons.get(month, []) %}
            {% do entry_errors.append('an earlier entry has the same month and reason. Each acts once, so give this one its own') %}
        {% endif %}
        {% do errors.append('in entry ' ~ loop.index ~ ', ' ~ entry_errors[0]) if entry_errors %}
        {% do reasons.update({month: reasons.get(month, []) + [reason]}) %}
    {% endfor %}
    {% do return(reasons) %}
{% endmacro %}


{% macro ca_read_amount(given, errors) %}
    {% set amount = cost_attribution.ca_read_number(given, errors) %}
    {% if not 0 <= amount < 10 ** 12 %}
        {% do errors.append('it must not be negative or over twelve digits') %}
    {% endif %}
    {% do return(amount) %}
{% endmacro %}
