{#
    The days whose queries `archive_queries` has yet to read: {'days', 'plan'}. The staging model
    that reads them prints `plan`, and they are marked as read once their rows are archived.
    If it also reads the table `accesses`, no revision is marked that this has not seen.
#}
{% macro ca_unread_days(archive_days, accesses=none) %}
    {% set days, revisions = {}, [0] %}
    {% set query %}
        select {{ cost_attribution.ca_date_number('usage_date') }} as day_number, {{ cost_attribution.ca_to_epoch_ms('earliest_started_at') }} as start_ms,
            {{ 'least(revision, (select coalesce(max(copied_revision), 0) from ' ~ accesses ~ '))' if accesses else 'revision' }} as revision
        from {{ archive_days }}
        where {{ 'not is_read' if cost_attribution.ca_built_relation('cost_attribution__archive_queries') else '1 = 1' }}
    {% endset %}
    {% for row in (cost_attribution.ca_fetch_rows(query) if cost_attribution.ca_is_writing() else []) %}
        {% do days.update({row.day_number | int: row.start_ms | int}) %}
        {% do revisions.append(row.revision | int) %}
    {% endfor %}
    {% set ranges = cost_attribution.ca_day_ranges(days) %}
    {% do return({'days': ranges, 'plan': cost_attribution.ca_plan_comment({'first_day': cost_attribution.ca_earliest_start_day(ranges), 'revision': revisions | max})}) %}
{% endmacro %}
