{# No supported warehouse lets a query run for longer. #}
{% macro ca_longest_query_ms() %}
    {% do return(cost_attribution.ca_hours_ms(7 * 24)) %}
{% endmacro %}


{# How late a feed can be. `feed` is history, work or bill, and none means the slowest. #}
{% macro ca_delay_ms(feed=none) %}
    {% set hours = cost_attribution.ca_setting('delay_hours') %}
    {% if hours is none %}
        {% set delays = cost_attribution.ca_warehouse_facts().delay_hours %}
        {% set hours = delays[feed] if feed else delays.values() | max %}
    {% endif %}
    {% do return(cost_attribution.ca_hours_ms(hours)) %}
{% endmacro %}


{# The latest instant that is past a feed's latency. #}
{% macro ca_settled_until_ms(feed=none) %}
    {% do return(cost_attribution.ca_clock_ms() - cost_attribution.ca_delay_ms(feed)) %}
{% endmacro %}


{# The first day to read: the setting, or the first day that the warehouse still has whole. #}
{% macro ca_history_start_date() %}
    {% if cost_attribution.ca_setting('start_date') %}
        {% do return(cost_attribution.ca_setting('start_date')) %}
    {% endif %}
    {% set billed = cost_attribution.ca_is_writing() and cost_attribution.ca_asked_once('first_billed_day', adapter.dispatch('ca_first_billed_day', 'cost_attribution')) %}
    {% do return(cost_attribution.ca_day_to_date(billed) if billed else cost_attribution.ca_days_ago(cost_attribution.ca_warehouse_facts().retention_days - 2)) %}
{% endmacro %}


{# Only a warehouse whose retention is not fixed has to be asked. #}
{% macro default__ca_first_billed_day() %}
    {% do return(none) %}
{% endmacro %}


{# Whether the warehouse would refuse to read its bill, or also its history, from that date in one query. #}
{% macro default__ca_refuses_days_since(date, only_bill) %}
    {% do return(false) %}
{% endmacro %}


{# How late the last of the direct services can be. #}
{% macro ca_whole_bill_delay_ms() %}
    {% set hours = cost_attribution.ca_warehouse_facts().get('direct_delay_hours', 0) if cost_attribution.ca_setting('delay_hours') is none else 0 %}
    {% do return([cost_attribution.ca_hours_ms(hours), cost_attribution.ca_delay_ms()] | max) %}
{% endmacro %}
