{# An aggregate: the median of `value`, given each row's `place` among `size` when sorted by it. #}
{% macro ca_median_of(value, place, size) -%}
    {%- set middle = 'case when ' ~ place ~ ' * 2 between ' ~ size ~ ' and ' ~ size ~ ' + 2 then ' ~ value ~ ' end' -%}
    {{ cost_attribution.ca_as_type('(min(' ~ middle ~ ') + max(' ~ middle ~ ')) / 2', 'estimate') }}
{%- endmacro %}


{#
    An aggregate over builds grouped by at least node_id and env: how many there are in 30 days, at
    the rate of the four weeks before `clock_ms`. For a newer node it is the rate since its first, over at least a day.
#}
{% macro ca_runs_per_month(clock_ms) -%}
    {%- set until, day = clock_ms - cost_attribution.ca_delay_ms('history'), cost_attribution.ca_hours_ms(24) -%}
    round(
        {{ cost_attribution.ca_as_type('count(case when started_ms between ' ~ (until - 28 * day + 1) ~ ' and ' ~ until ~ ' then 1 end)', 'double') }}
        * 30 / greatest(1, least(28, 1 + {{ cost_attribution.ca_day_number(until ~ ' - min(min(started_ms)) over (partition by node_id, env)') }})),
        2
    )
{%- endmacro %}
