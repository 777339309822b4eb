{% macro ca_clock_ms() %}
    {% do return(cost_attribution.ca_setting('as_of') or cost_attribution.ca_run_started_ms()) %}
{% endmacro %}


{# The real time, even under cost_attribution_as_of. #}
{% macro ca_run_started_ms() %}
    {% do return((run_started_at.timestamp() * 1000) | int) %}
{% endmacro %}


{# The date `days` before the clock's. #}
{% macro ca_days_ago(days) %}
    {% do return(cost_attribution.ca_day_to_date(cost_attribution.ca_ms_to_day(cost_attribution.ca_clock_ms()) - days)) %}
{% endmacro %}


{# What a run itself counts as recent, before the marts have their last day. #}
{% macro ca_in_30_days_to_now(date='usage_date') -%}
    {{ date }} > {{ cost_attribution.ca_date_literal(cost_attribution.ca_days_ago(30)) }}
{%- endmacro %}
