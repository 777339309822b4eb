{# The filters, and conditions for the period. #}
{% include 'shared/_filters.sql' %}
{% set period = first_row.period %}
{% set first_date, last_date = ca_date_literal(period.first_date), ca_date_literal(period.last_date) %}
{% set start_at, end_at = ca_timestamp_literal(period.start_ms | int), ca_timestamp_literal(period.end_ms | int) %}
{% set in_period = 'usage_date between ' ~ first_date ~ ' and ' ~ last_date %}
{% set in_both_periods = 'usage_date between ' ~ ca_date_literal(period.earlier_first_date) ~ ' and ' ~ last_date %}

{# The bar of a page's chart on which a day falls. #}
{% set bar = ca_whole_quotient(ca_date_number('usage_date') ~ ' - ' ~ ca_date_number(first_date), period.bar_days | int) %}
{% set unknown_tool = "'unknown_tool'" %}
{% set tool = "case when category = 'other_query' then coalesce(tool, " ~ unknown_tool ~ ') else tool end' %}
{% set is_provisional_day = "is_provisional and service = 'compute'" %}
{# A test's cost is small and its name is long, so it leads to the page of what it tests. #}
{% set has_page = "node_id is not null and node_id not like 'test.%' and node_id not like 'unit_test.%'" %}
