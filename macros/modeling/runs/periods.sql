{# What it takes to judge a change of code. docs/runs.md gives the error rates that follow. #}
{% macro ca_verdict_limits() %}
    {% do return({'fewest_runs': 5, 'most_runs': 28, 'days_before': 42, 'z': 1.96, 'least_percent': 5}) %}
{% endmacro %}


{# The first and last day of the runs that `jobs`, `code_changes` and `plan` learn from. #}
{% macro ca_recent_period() %}
    {% set days = cost_attribution.ca_setting('recent_days') + cost_attribution.ca_verdict_limits().days_before %}
    {% do return([cost_attribution.ca_days_ago(days), cost_attribution.ca_days_ago(0)]) %}
{% endmacro %}


{# Rows of a period and of the days on each side, so that a run which crosses its edge is whole. #}
{% macro ca_around_days(period) %}
    {% do return(cost_attribution.ca_in_period('usage_date', [cost_attribution.ca_add_days(period[0], -2), cost_attribution.ca_add_days(period[1], 2)])) %}
{% endmacro %}


{# The days that `cost_changes` compares: {'before': [first, last], 'after': [first, last]}. #}
{% macro ca_compared_periods() %}
    {% set given = cost_attribution.ca_setting('compare') %}
    {% if given is mapping %}
        {% do return(given) %}
    {% endif %}
    {% set open_day = cost_attribution.ca_ms_to_date(cost_attribution.ca_settled_until_ms()) %}
    {% do return({
        'before': [cost_attribution.ca_add_days(open_day, -2 * given), cost_attribution.ca_add_days(open_day, -given - 1)],
        'after': [cost_attribution.ca_add_days(open_day, -given), cost_attribution.ca_add_days(open_day, -1)],
    }) %}
{% endmacro %}


{% macro ca_in_period(date, period) -%}
    {{ date }} between {{ cost_attribution.ca_date_literal(period[0]) }} and {{ cost_attribution.ca_date_literal(period[1]) }}
{%- endmacro %}
