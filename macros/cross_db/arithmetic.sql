{# SQL expressions that several models share and that are the same on every engine. #}

{#
    A row's whole-number share of `total`, by `weight`. Rounding the running total, and not each
    share, makes the shares add up exactly and keeps each within one of its true value.
#}
{% macro ca_exact_share(total, weight, running_weight, total_weight) -%}
    (
        {{ cost_attribution.ca_running_share(total, running_weight, total_weight) }}
        - {{ cost_attribution.ca_running_share(total, running_weight ~ ' - ' ~ weight, total_weight) }}
    )
{%- endmacro %}


{% macro ca_running_share(total, running_weight, total_weight) -%}
    cast(round({{ total }} * (({{ running_weight }}) / nullif({{ cost_attribution.ca_as_type(total_weight, 'double') }}, 0))) as bigint)
{%- endmacro %}


{# Whole-number division. Snowflake rounds a quotient to six places, so floor(a / b) can be one too many. #}
{% macro ca_whole_quotient(dividend, divisor) -%}
    cast((({{ dividend }}) - mod({{ dividend }}, {{ divisor }})) / {{ divisor }} as bigint)
{%- endmacro %}


{% macro ca_hour_number(ms) %}
    {% do return(cost_attribution.ca_whole_quotient(ms, cost_attribution.ca_hours_ms(1))) %}
{% endmacro %}


{% macro ca_day_number(ms) %}
    {% do return(cost_attribution.ca_whole_quotient(ms, cost_attribution.ca_hours_ms(24))) %}
{% endmacro %}


{% macro ca_as_seconds(ms) -%}
    {{ cost_attribution.ca_as_type(ms, 'double') }} / 1000
{%- endmacro %}
