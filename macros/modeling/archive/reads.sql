{# What a warehouse's staging gives of a read. One that `is_direct` names what the query itself named,
   and not a table beneath a view. `tool` is for a read that has no query. #}
{% macro ca_read_columns() %}
    {% do return({
        'query_scope': 'text',
        'query_id': 'text',
        'read_at': 'timestamp',
        'relation_key': 'text',
        'is_direct': 'boolean',
        'tool': 'text',
        'revision': 'bigint',
    }) %}
{% endmacro %}


{# What a warehouse's staging gives of a view that records both reads and writes. #}
{% macro ca_access_columns() %}
    {% do return({
        'query_id': 'text',
        'accessed_at': 'timestamp',
        'read_relation': 'text',
        'written_relation': 'text',
        'is_direct': 'boolean',
        'tool': 'text',
    }) %}
{% endmacro %}


{# The days whose reads are not archived yet, and those on which the unread queries started. #}
{% macro ca_accessed_days(archive_days) %}
    {% set days = {} %}
    {% for changed in cost_attribution.ca_unread_days(archive_days).days + cost_attribution.ca_pending_read_days(archive_days).days %}
        {% for day in range(cost_attribution.ca_ms_to_day(changed.earliest_start_ms), changed['last'] + 1) %}
            {% do days.update({day: cost_attribution.ca_hours_ms(24 * day)}) %}
        {% endfor %}
    {% endfor %}
    {% do return(cost_attribution.ca_day_ranges(days)) %}
{% endmacro %}


{# The times of reads are kept to the period of this length in which they fall. #}
{% macro ca_read_slot_ms() %}
    {% do return(600000) %}
{% endmacro %}


{# The days whose queries have changed since reads were last archived, and the revision that
   reading them reaches: {'days', 'revision'}. #}
{% macro ca_pending_read_days(archive_days) %}
    {% set reads = cost_attribution.ca_built_relation('cost_attribution__archive_reads') %}
    {% set query %}
        select {{ cost_attribution.ca_date_number('usage_date') }} as day_number, revision, case when is_read then 0 else 1 end as is_unread
        from {{ archive_days }}
        {% if reads and not flags.FULL_REFRESH %}
        -- A view that has never shown a read, as on Snowflake Standard, is asked only for the days
        -- that were revised last.
        where revision > (select coalesce(max(revision), 0) from {{ reads }})
            and (
                (select count(*) from {{ reads }}) > 0
                or revision >= (select max(revision) from {{ archive_days }})
            )
        {% endif %}
    {% endset %}
    {% set days, revisions, limits = {}, [0], [] %}
    {% for row in (cost_attribution.ca_fetch_rows(query) if cost_attribution.ca_is_writing() else []) %}
        {% do days.update({row.day_number | int: cost_attribution.ca_hours_ms(24 * row.day_number | int)}) %}
        {% do revisions.append(row.revision | int) %}
        {% do limits.append(row.revision | int - 1) if row.is_unread | int %}
    {% endfor %}
    {% do return({'days': cost_attribution.ca_day_ranges(days), 'revision': ([revisions | max] + limits) | min}) %}
{% endmacro %}


{# Stands for the table of a read that names none. Any table may then be in use. #}
{% macro ca_unknown_relation() %}
    {% do return('(unknown)') %}
{% endmacro %}
