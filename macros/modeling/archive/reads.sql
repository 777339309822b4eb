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


{# The times of reads are kept to the period of this length in which they fall. #}
{% macro ca_read_slot_ms() %}
    {% do return(600000) %}
{% endmacro %}


{# The days whose statements have changed since reads were last archived, and the revision that
   reading them reaches: {'days', 'revision'}. #}
{% macro ca_pending_read_days() %}
    {% set calendar, reads = ref('cost_attribution__archive_days'), cost_attribution.ca_built_relation('cost_attribution__archive_reads') %}
    {% set query %}
        select {{ cost_attribution.ca_date_number('usage_date') }} as day_number, revision, case when is_read then 0 else 1 end as is_unread
        from {{ calendar }}
        {% if reads and not flags.FULL_REFRESH %}
        -- A view that has never shown a read, as on Snowflake Standard, is asked only for the days
        -- that were revised last.
        where revision > (select coalesce(max(revision), 0) from {{ reads }})
            and (
                (select count(*) from {{ reads }}) > 0
                or revision >= (select max(revision) from {{ calendar }})
            )
        {% endif %}
    {% endset %}
    {% set days, revisions, limits = {}, [0], [] %}
    {% for row in (run_query(query).rows if cost_attribution.ca_is_writing() else []) %}
        {% do days.update({row[0] | int: cost_attribution.ca_hours_ms(24 * row[0] | int)}) %}
        {% do revisions.append(row[1] | int) %}
        {% do limits.append(row[1] | int - 1) if row[2] | int %}
    {% endfor %}
    {% do return({'days': cost_attribution.ca_day_ranges(days), 'revision': ([revisions | max] + limits) | min}) %}
{% endmacro %}
