{# An aggregate: the median of `value`, given each row's `place` among `size` when sorted by it. #}
{% macro ca_median_of(value, place, size) -%}
    {%- set middle = 'case when ' ~ place ~ ' * 2 between ' ~ size ~ ' and ' ~ size ~ ' + 2 then ' ~ value ~ ' end' -%}
    {{ cost_attribution.ca_as_type('(min(' ~ middle ~ ') + max(' ~ middle ~ ')) / 2', 'estimate') }}
{%- endmacro %}


{# An aggregate over builds grouped by at least node_id and env: how many there are in 30 days at the
   present pace. That is the pace of the four weeks before `clock_ms`, or since a newer node's first
   build, unless the last week or the last two days show that the schedule has changed. #}
{% macro ca_runs_per_month(clock_ms) -%}
    {%- set until = clock_ms - cost_attribution.ca_delay_ms('history') -%}
    {%- set age = '1 + ' ~ cost_attribution.ca_day_number(until ~ ' - min(min(started_ms)) over (partition by node_id, env)') -%}
    {%- set month, week, week_before = cost_attribution.ca_builds_between(until, 28, 0), cost_attribution.ca_builds_between(until, 7, 0), cost_attribution.ca_builds_between(until, 14, 7) -%}
    {%- set speedup = 'least(' ~ cost_attribution.ca_builds_between(until, 1, 0) ~ ' / greatest(1, ' ~ cost_attribution.ca_builds_between(until, 8, 7) ~ '), '
        ~ cost_attribution.ca_builds_between(until, 2, 1) ~ ' / greatest(1, ' ~ cost_attribution.ca_builds_between(until, 9, 8) ~ '))' -%}
    {%- set usual = month ~ ' / greatest(1, least(28, ' ~ age ~ '))' -%}
    round(
        30 * case
            when {{ age }} <= 7 then {{ usual }}
            when {{ age }} >= 14 and {{ speedup }} >= 2 and {{ week_before }} * {{ speedup }} > {{ week }} then {{ week_before }} * {{ speedup }} / 7
            when abs({{ week }} - 7 * {{ usual }}) > greatest(3, 7 * {{ usual }} / 4) then {{ week }} / 7
            else {{ usual }}
        end,
        2
    )
{%- endmacro %}


{% macro ca_builds_between(until_ms, from_days_ago, until_days_ago) %}
    {% set first, last = until_ms - cost_attribution.ca_hours_ms(24 * from_days_ago) + 1, until_ms - cost_attribution.ca_hours_ms(24 * until_days_ago) %}
    {% do return(cost_attribution.ca_as_type('count(case when started_ms between ' ~ first ~ ' and ' ~ last ~ ' then 1 end)', 'double')) %}
{% endmacro %}
