{# What it takes to give a piece of advice. docs/savings.md explains each. #}
{% macro ca_advice_limits() %}
    {% do return({
        'days': 28,
        'fewest_days': 7,
        'forecast_days': 56,
        'unread_days': 60,
        'quarter_days': 100,
        'year_days': 400,
        'abandoned_days': 30,
        'alert_days': 10,
        'retired_days': 14,
        'longest_blind_days': 7,
        'still_days': 8,
        'fewest_builds': 7,
        'fewest_repeats': 3,
        'fewest_strays': 15,
        'shortest_night_hours': 4,
        'longest_night_hours': 14,
        'slow_timer_hours': 4,
        'most_links': 50,
        'largest_misfit': 0.2,
        'least_share_of_bill': 0.0005,
    }) %}
{% endmacro %}


{# The first and last of the settled days on which amounts rest. #}
{% macro ca_advice_period() %}
    {% set last = cost_attribution.ca_add_days(cost_attribution.ca_ms_to_date(cost_attribution.ca_clock_ms() - cost_attribution.ca_whole_bill_delay_ms()), -1) %}
    {% do return([cost_attribution.ca_add_days(last, 1 - cost_attribution.ca_advice_limits().days), last]) %}
{% endmacro %}


{# The day before those from which the forecast learns. #}
{% macro ca_forecast_first_date() %}
    {% do return(cost_attribution.ca_add_days(cost_attribution.ca_advice_period()[1], -cost_attribution.ca_advice_limits().forecast_days)) %}
{% endmacro %}


{# The first of the settled days that a limit counts. #}
{% macro ca_advice_since(limit) %}
    {% do return(cost_attribution.ca_add_days(cost_attribution.ca_advice_period()[1], 1 - cost_attribution.ca_advice_limits()[limit])) %}
{% endmacro %}


{# The instant after which something must have happened to count as still happening. #}
{% macro ca_still_since_ms() %}
    {% do return(cost_attribution.ca_date_to_ms(cost_attribution.ca_advice_since('still_days'))) %}
{% endmacro %}


{#
    The columns of each model of actions. The rows with one `method` and subject are one action. Each
    row is a part of what it saves: a `fraction` of the cost of a span of work and a `time_fraction`
    of its time, or a `direct_cost` on a `usage_date`. A span that is no node's gives its own
    `shared_cost`. `member_id` is the node, series or workload that has this cost, and `since_ms` is
    when the waste began.
#}
{% macro ca_action_columns() %}
    {% do return({
        'method': 'text',
        'node_id': 'text',
        'job': 'text',
        'resource_name': 'text',
        'asset_id': 'text',
        'pattern_id': 'text',
        'member_id': 'text',
        'span_key': 'text',
        'fraction': 'double',
        'time_fraction': 'double',
        'usage_date': 'date',
        'direct_cost': 'double',
        'shared_cost': 'double',
        'since_ms': 'bigint',
        'is_upper_bound': 'boolean',
        'evidence': 'text',
        'advice': 'text',
    }) %}
{% endmacro %}


{# The columns that say what an action is about. #}
{% macro ca_action_subject() %}
    {% do return(['node_id', 'job', 'resource_name', 'asset_id', 'pattern_id']) %}
{% endmacro %}


{# The select list of a model of actions, with a default for each column that it does not `give`. #}
{% macro ca_action_row(given) %}
    {% set defaults, columns = {'fraction': '1', 'time_fraction': '1', 'is_upper_bound': 'false'}, [] %}
    {% for name, type in cost_attribution.ca_action_columns().items() %}
        {% do columns.append(cost_attribution.ca_as_type(name if name in given else defaults.get(name, 'null'), type) ~ ' as ' ~ name) %}
    {% endfor %}
    {% do return(columns | join(', ')) %}
{% endmacro %}


{# {method: the kind of saving that it finds}. #}
{% macro ca_action_methods() %}
    {% do return({
        'unread': 'unread',
        'between_reads': 'built_too_often',
        'between_inputs': 'built_too_often',
        'incremental': 'could_be_incremental',
        'regression': 'regression',
        'failures': 'wasted_runs',
        'full_refreshes': 'wasted_runs',
        'repeated_tests': 'expensive_tests',
        'heavy_tests': 'expensive_tests',
        'abandoned': 'abandoned_storage',
        'timer': 'frequent_query',
        'auto_suspend': 'idle',
        'spare_slots': 'idle',
    }) %}
{% endmacro %}


{# The kinds of saving that a node's meta dismisses, with a reason for all of them or for each. #}
{% macro ca_dismissed_kinds(node) %}
    {% set given = (node.config.get('meta') or {}).get('dismiss_savings') or (node.get('meta') or {}).get('dismiss_savings') %}
    {% if not given %}
        {% do return([]) %}
    {% endif %}
    {% set kinds, dismissed = cost_attribution.ca_action_methods().values() | unique | list, [] %}
    {% for kind, reason in (given if given is mapping else cost_attribution.ca_each_key_as(kinds, given)).items() %}
        {% do dismissed.append(kind) if kind in kinds and reason is string and reason | trim %}
    {% endfor %}
    {% do return(dismissed) %}
{% endmacro %}


{# A sentence from texts and, in lists of one, SQL expressions. #}
{% macro ca_sentence(parts) %}
    {% set pieces = [] %}
    {% for part in parts %}
        {% do pieces.append(cost_attribution.ca_text_literal(part) if part is string else 'coalesce(' ~ cost_attribution.ca_as_type(part[0], 'text') ~ ", '')") %}
    {% endfor %}
    {% do return('concat(' ~ pieces | join(', ') ~ ')') %}
{% endmacro %}


{# SQL for the sentence on the reads that advice cannot know of. #}
{% macro ca_unseen_reads(seen_days) -%}
    concat(
        case when {{ seen_days }} < {{ cost_attribution.ca_advice_limits().quarter_days }}
        then {{ cost_attribution.ca_sentence(['Reads were watched for only ', [seen_days], ' days, so a quarterly reader would not have been seen. ']) }} else '' end,
        {{ cost_attribution.ca_text_literal(cost_attribution.ca_warehouse_facts().unseen_reads) }}
    )
{%- endmacro %}


{# The rows of `table`, each repeated for every hour from `from_ms` to `until_ms`, as hour_number. #}
{% macro ca_with_each_hour(table, from_ms='from_ms', until_ms='until_ms') %}
    {% do return(cost_attribution.ca_with_each_number(table, cost_attribution.ca_hour_number(from_ms), cost_attribution.ca_hour_number(until_ms ~ ' - 1'), 'hour_number')) %}
{% endmacro %}


{# How much of that time falls in the row's hour. #}
{% macro ca_ms_in_hour(from_ms='from_ms', until_ms='until_ms') -%}
    greatest(0, least({{ until_ms }}, (hour_number + 1) * {{ cost_attribution.ca_hours_ms(1) }}) - greatest({{ from_ms }}, hour_number * {{ cost_attribution.ca_hours_ms(1) }}))
{%- endmacro %}


{# The key of a row of `busy_spans`. #}
{% macro ca_span_key() %}
    {% do return(cost_attribution.ca_key_of(['resource_id', 'workload_key', 'invocation_id', 'series_id', 'started_ms'])) %}
{% endmacro %}


{# A span's share of the work in a `window` of `busy_spans`, or of the time where no work is known. #}
{% macro ca_share_of_work(window) -%}
    coalesce(
        {{ cost_attribution.ca_as_type('coalesce(work_done, 0)', 'double') }} / nullif(sum(work_done) {{ window }}, 0),
        {{ cost_attribution.ca_as_type('ended_ms - started_ms + 1', 'double') }} / sum(ended_ms - started_ms + 1) {{ window }}
    )
{%- endmacro %}


{# The weekday of a day's number, as cron counts it: Sunday is 0. #}
{% macro ca_weekday(day_number) %}
    {% do return('mod(' ~ day_number ~ ' + 4, 7)') %}
{% endmacro %}
