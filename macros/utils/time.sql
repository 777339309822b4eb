{#
    In Jinja an instant is milliseconds since 1970 UTC, and a day is its number since then. No
    driver or time zone can shift either.
#}

{% macro ca_hours_ms(hours) %}
    {% do return(hours * 3600000) %}
{% endmacro %}


{% macro ca_date_to_day(date) %}
    {% do return((date - modules.datetime.date(1970, 1, 1)).days) %}
{% endmacro %}


{% macro ca_day_to_date(day) %}
    {% do return(modules.datetime.date(1970, 1, 1) + modules.datetime.timedelta(days=day)) %}
{% endmacro %}


{% macro ca_date_to_ms(date) %}
    {% do return(cost_attribution.ca_hours_ms(24 * cost_attribution.ca_date_to_day(date))) %}
{% endmacro %}


{% macro ca_ms_to_day(ms) %}
    {% do return(ms // 86400000) %}
{% endmacro %}


{% macro ca_ms_to_date(ms) %}
    {% do return(cost_attribution.ca_day_to_date(cost_attribution.ca_ms_to_day(ms))) %}
{% endmacro %}


{# An instant as text, such as 2026-11-30 02:00:00.000. #}
{% macro ca_ms_to_text(ms) %}
    {% set of_day = ms % 86400000 %}
    {% do return('%s %02d:%02d:%02d.%03d' | format(
        cost_attribution.ca_ms_to_date(ms) | string, of_day // 3600000, of_day // 60000 % 60, of_day // 1000 % 60, of_day % 1000
    )) %}
{% endmacro %}


{% macro ca_add_days(date, days) %}
    {% do return(cost_attribution.ca_day_to_date(cost_attribution.ca_date_to_day(date) + days)) %}
{% endmacro %}


{# The first day of the month that comes `months` after the month of `date`. #}
{% macro ca_month_start(date, months=0) %}
    {% set number = date.year * 12 + date.month - 1 + months %}
    {% do return(modules.datetime.date(number // 12, number % 12 + 1, 1)) %}
{% endmacro %}
