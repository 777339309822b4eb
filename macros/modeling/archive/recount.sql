{#
    Which days to count against the source:

    days                    the recent ones, and each older one that has no query yet
    tables                  the readable system tables
    start_date              the first day that has been looked at, with this run
    source_fingerprint      the tables and tag keys from which this run describes a query, as JSON
    outdated_fingerprints   those of earlier runs that lacked some of them
    stays_outdated          a run in steps leaves some days of those runs for the next
#}
{% macro ca_recount_window(announce=false) %}
    {% set start, step = cost_attribution.ca_date_to_day(cost_attribution.ca_history_start_date()), cost_attribution.ca_backfill_days() %}
    {% set tables = cost_attribution.ca_readable_tables(announce) %}
    {% set archived_days = cost_attribution.ca_fetch_archived_days(cost_attribution.ca_built_relation('cost_attribution__archive_days')) %}
    {% set window = cost_attribution.ca_merged({'tables': tables}, cost_attribution.ca_fingerprints(tables, archived_days)) %}

    {% set recent = cost_attribution.ca_first_recent_day(archived_days) %}
    {% if step %}
        {% set reached = archived_days.start_day or cost_attribution.ca_ms_to_day(cost_attribution.ca_clock_ms()) + 1 %}
        {% set first = [start, reached - step] | max %}
        {% set newest = [start, reached, recent] | max %}
        {# Once history is read back to its start, the steps go over the days that are outdated, the newest first. #}
        {% set outdated = cost_attribution.ca_outdated_days(archived_days, window.outdated_fingerprints, start) | select('lt', newest) | list %}
        {% set older = [cost_attribution.ca_day_range(first, reached - 1)] if first < reached
            else [cost_attribution.ca_day_range([outdated[0], outdated[-1] - step + 1] | max, outdated[-1])] if outdated else [] %}
        {% do return(cost_attribution.ca_merged(window, {
            'days': older + [cost_attribution.ca_day_range(newest)],
            'start_date': cost_attribution.ca_day_to_date(first),
            'stays_outdated': outdated | length > 0 and (first < reached or outdated[0] < older[0]['first']),
        })) %}
    {% endif %}

    {% set whole = flags.FULL_REFRESH or recent <= start %}
    {% set days, next = [], namespace(day=start) %}
    {% for day, earlier in ({} if whole else archived_days.counted).items() if start <= day < recent and earlier not in window.outdated_fingerprints %}
        {% do days.append(cost_attribution.ca_day_range(next.day, day - 1)) if next.day < day %}
        {% set next.day = day + 1 %}
    {% endfor %}
    {% do return(cost_attribution.ca_merged(window, {'days': days + [cost_attribution.ca_day_range(next.day)], 'start_date': cost_attribution.ca_day_to_date(start)})) %}
{% endmacro %}


{% macro ca_fingerprints(tables, archived_days) %}
    {% set facts, outdated = cost_attribution.ca_warehouse_facts(), [] %}
    {% set sources = cost_attribution.ca_archived_tag_keys() + ['format ' ~ cost_attribution.ca_archive_format()] %}
    {% for name, location in cost_attribution.ca_wanted_tables().items() if name in tables and facts.tables[name].describes_queries %}
        {% do sources.append(location) %}
    {% endfor %}
    {% for earlier in archived_days.fingerprints if sources | reject('in', fromjson(earlier)) | list %}
        {% do outdated.append(earlier) %}
    {% endfor %}
    {% do return({'source_fingerprint': tojson(sources | sort | list), 'outdated_fingerprints': outdated}) %}
{% endmacro %}


{# The days from `start` on that were last read with one of `fingerprints`, in order. #}
{% macro ca_outdated_days(archived_days, fingerprints, start) %}
    {% set days = [] %}
    {% for day, fingerprint in archived_days.counted.items() if day >= start and fingerprint in fingerprints %}
        {% do days.append(day) %}
    {% endfor %}
    {% do return(days | sort | list) %}
{% endmacro %}


{# How many more days each run reads, or none for all at once. Steps are taken unasked where the warehouse needs them. #}
{% macro ca_backfill_days() %}
    {% set given = cost_attribution.ca_setting('backfill_days') %}
    {% if given or not (cost_attribution.ca_warehouse_facts().limits_reads and cost_attribution.ca_is_writing()) %}
        {% do return(given) %}
    {% endif %}
    {% do return(30 if cost_attribution.ca_asked_once('needs_steps', cost_attribution.ca_needs_steps) else none) %}
{% endmacro %}


{# Once history has been read back to its start, only the bill is read whole, until a new tag key, table or format outdates it. #}
{% macro ca_needs_steps() %}
    {% set start = cost_attribution.ca_history_start_date() %}
    {% set archived = cost_attribution.ca_fetch_archived_days(cost_attribution.ca_built_relation('cost_attribution__archive_days')) %}
    {% set is_read = archived.start_day and archived.start_day <= cost_attribution.ca_date_to_day(start) and not flags.FULL_REFRESH %}
    {% set fingerprints = cost_attribution.ca_fingerprints(cost_attribution.ca_readable_tables(), archived).outdated_fingerprints %}
    {% set is_outdated = cost_attribution.ca_outdated_days(archived, fingerprints, cost_attribution.ca_date_to_day(start)) %}
    {% do return(adapter.dispatch('ca_refuses_days_since', 'cost_attribution')(start, is_read and not is_outdated)) %}
{% endmacro %}


{# The first day that is always counted. It counts back from the last run, which covers an outage of any length. #}
{% macro ca_first_recent_day(archived_days) %}
    {% set months = cost_attribution.ca_setting('recount_months') %}
    {% set months = cost_attribution.ca_warehouse_facts().recount_months if months is none else months %}
    {% if months is none or not archived_days.checked_ms %}
        {% do return(0) %}
    {% endif %}
    {% set checked_ms = [archived_days.checked_ms, cost_attribution.ca_clock_ms()] | min %}
    {% do return([
        cost_attribution.ca_date_to_day(cost_attribution.ca_month_start(cost_attribution.ca_ms_to_date(checked_ms), 1 - months)),
        cost_attribution.ca_ms_to_day(checked_ms - cost_attribution.ca_delay_ms() - cost_attribution.ca_longest_query_ms()),
    ] | min) %}
{% endmacro %}


{#
    What earlier runs left in `archive_days`: `counted` as {day with queries: its fingerprint}, the
    distinct `fingerprints`, the last run's `checked_ms`, and the `start_day` that any run has reached.
#}
{% macro ca_fetch_archived_days(archive_days) %}
    {% set archived_days = {'counted': {}, 'fingerprints': [], 'checked_ms': none, 'start_day': none} %}
    {% set query %}
        select
            {{ cost_attribution.ca_date_number('usage_date') }} as day_number,
            row_count,
            reading as fingerprint,
            first_value({{ cost_attribution.ca_to_epoch_ms('checked_at') }}) over (order by revision desc rows unbounded preceding) as checked_ms,
            min({{ cost_attribution.ca_date_number('start_date') }}) over () as start_day
        from {{ archive_days }}
        order by usage_date
    {% endset %}
    {% for row in (cost_attribution.ca_fetch_rows(query) if archive_days and cost_attribution.ca_is_writing() else []) %}
        {% do archived_days.counted.update({row.day_number | int: row.fingerprint}) if row.row_count | int > 0 %}
        {% do archived_days.fingerprints.append(row.fingerprint) if row.fingerprint not in archived_days.fingerprints %}
        {% do archived_days.update(checked_ms=row.checked_ms | int, start_day=row.start_day | int) %}
    {% endfor %}
    {% do return(archived_days) %}
{% endmacro %}


{# The days on which the bill is compared with the archive: all of them, unless a backfill goes in steps. #}
{% macro ca_billed_days(archive_days) %}
    {% set start = cost_attribution.ca_date_to_day(cost_attribution.ca_history_start_date()) %}
    {% set archived_days = cost_attribution.ca_fetch_archived_days(archive_days if cost_attribution.ca_backfill_days() else none) %}
    {% if not archived_days.start_day %}
        {% do return([cost_attribution.ca_day_range(start)]) %}
    {% endif %}

    {% set first, charges = [start, archived_days.start_day] | max, cost_attribution.ca_built_relation('cost_attribution__archive_charges') %}
    {% set query = 'select min(' ~ cost_attribution.ca_date_number('usage_date') ~ ') as day_number from ' ~ charges %}
    {% set archived = (cost_attribution.ca_fetch_rows(query)[0].day_number or 0) | int if charges else 0 %}
    {% set recent = [first, cost_attribution.ca_first_recent_day(archived_days)] | max %}
    {% if not archived or archived >= recent %}
        {% do return([cost_attribution.ca_day_range(first)]) %}
    {% endif %}
    {% do return(([cost_attribution.ca_day_range(first, archived - 1)] if first < archived else []) + [cost_attribution.ca_day_range(recent)]) %}
{% endmacro %}


{# Tells how far a backfill in steps has got. #}
{% macro ca_log_backfill(window) %}
    {% if cost_attribution.ca_backfill_days() and cost_attribution.ca_is_writing() %}
        {% set is_done = window.start_date <= cost_attribution.ca_history_start_date() %}
        {% do cost_attribution.ca_log('history is read back to ' ~ window.start_date ~ '. ' ~ (
            'Run again to go further.' if not is_done
            else 'Some old days have yet to be read with the current tag keys, tables and format. Run again to go on.' if window.stays_outdated
            else 'The backfill is complete.'
        )) %}
    {% endif %}
{% endmacro %}
