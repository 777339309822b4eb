{# Raise this when a macro changes what the daily tables hold. They are then rebuilt from the archive. #}
{% macro ca_daily_tables_version() %}
    {% do return(3) %}
{% endmacro %}


{#
    The days that a daily model has yet to work on, and its bookmark once it has: {'days', 'bookmark', 'is_new'}.

    A bookmark holds the revision reached in each archive that the model follows, and a fingerprint of
    its code. It never passes that of a daily input, so days on which an input is behind stay pending.
#}
{% macro ca_pending_days(build) %}
    {% set inputs, daily_inputs = cost_attribution.ca_inputs_of(graph.nodes[model.unique_id]), [] %}
    {% set code = [cost_attribution.ca_daily_tables_version(), model.raw_code] + cost_attribution.ca_listed_tag_keys() %}
    {% for name, node in inputs | dictsort %}
        {% do daily_inputs.append(name) if cost_attribution.ca_build_of(node).kind == 'daily' %}
        {% do code.append(node.raw_code) if cost_attribution.ca_build_of(node).kind == 'view' %}
    {% endfor %}

    {% set bookmarks = cost_attribution.ca_fetch_bookmarks(daily_inputs) %}
    {% for name in daily_inputs %}
        {% do code.append(bookmarks.get(name, {}).get('fingerprint')) %}
    {% endfor %}
    {% set fingerprint = cost_attribution.ca_short_hash(tojson(code)) %}
    {% set is_new = flags.FULL_REFRESH or bookmarks.get(model.name, {}).get('fingerprint') != fingerprint %}

    {# For each archive: the revision up to which the work is done, and those that this run must not pass. #}
    {% set done, limits = {}, {} %}
    {% for archive in ['days', 'charges', 'items'] if archive == 'days' or daily_inputs or 'cost_attribution__archive_' ~ archive in inputs %}
        {% do limits.update({archive: []}) %}
        {% for name in daily_inputs if name not in bookmarks or archive in bookmarks[name] %}
            {% do limits[archive].append(bookmarks.get(name, {}).get(archive, 0)) %}
        {% endfor %}
        {% do done.update({archive: 0 if is_new else ([bookmarks[model.name].get(archive, 0)] + limits[archive]) | min}) %}
    {% endfor %}

    {% set days, reached = {}, cost_attribution.ca_merged(done, {}) %}
    {% for row in cost_attribution.ca_fetch_revised_days(done) %}
        {% set day, revision, start_ms = row.day_number | int, row.revision | int, row.earliest_start_ms | int %}
        {% for covered in range(cost_attribution.ca_ms_to_day(start_ms) if build.by_start_day else day, day + (2 if build.with_next_day else 1)) %}
            {% do days.update({covered: [days.get(covered, start_ms), start_ms] | min}) %}
        {% endfor %}
        {% do reached.update({row.archive_name: [reached[row.archive_name], revision] | max}) %}
        {% do limits[row.archive_name].append(revision - 1) if row.is_unread | int %}
    {% endfor %}

    {% set bookmark = {'fingerprint': fingerprint} %}
    {% for archive, revision in reached.items() %}
        {% do bookmark.update({archive: ([revision] + limits[archive]) | min}) %}
    {% endfor %}
    {% do return({'days': cost_attribution.ca_day_ranges(days), 'bookmark': bookmark, 'is_new': is_new}) %}
{% endmacro %}


{# {name: node} of each model that a node reads, also through views and ephemeral models. #}
{% macro ca_inputs_of(node) %}
    {% set inputs = {} %}
    {% for parent_id in node.depends_on.nodes if parent_id.startswith('model.cost_attribution.') %}
        {% set parent = graph.nodes[parent_id] %}
        {% do inputs.update({parent.name: parent}) %}
        {% do inputs.update(cost_attribution.ca_inputs_of(parent)) if cost_attribution.ca_build_of(parent).kind == 'view' %}
    {% endfor %}
    {% do return(inputs) %}
{% endmacro %}


{# {model: its bookmark}, for this model and `inputs`. Two bookmarks, from a failed overlap, are none. #}
{% macro ca_fetch_bookmarks(inputs) %}
    {% set selects, bookmarks = [], {} %}
    {% for name in [model.name] + inputs %}
        {% set relation = cost_attribution.ca_built_or_deferred(name) %}
        {% do selects.append(
            "select '" ~ name ~ "' as name, max(bookmark) as bookmark, count(*) as copies from " ~ relation
            ~ ' where usage_date = ' ~ cost_attribution.ca_day_literal(cost_attribution.ca_bookmark_day())
        ) if relation %}
    {% endfor %}
    {% for row in (cost_attribution.ca_fetch_rows(selects | join('\nunion all\n')) if selects else []) if row.copies | int == 1 %}
        {% do bookmarks.update({row.name: fromjson(row.bookmark)}) %}
    {% endfor %}
    {% do return(bookmarks) %}
{% endmacro %}


{# One row per archive and day that was revised after `revisions`, which is {archive: revision}. #}
{% macro ca_fetch_revised_days(revisions) %}
    {% set query %}
        select
            revised.archive_name,
            {{ cost_attribution.ca_date_number('revised.usage_date') }} as day_number,
            revised.revision,
            {{ cost_attribution.ca_to_epoch_ms('coalesce(days.earliest_started_at, ' ~ cost_attribution.ca_midnight_of('revised.usage_date') ~ ')') }} as earliest_start_ms,
            case when revised.archive_name = 'days' and not days.is_read then 1 else 0 end as is_unread
        from (
            {% for archive, revision in revisions.items() %}
                {{ 'union all' if not loop.first }}
                select '{{ archive }}' as archive_name, usage_date, max(revision) as revision
                from {{ cost_attribution.ca_archive_relation(archive) }}
                where revision > {{ revision }}
                group by usage_date
            {% endfor %}
        ) as revised
        left join {{ cost_attribution.ca_archive_relation('days') }} as days on revised.usage_date = days.usage_date
    {% endset %}
    {% do return(cost_attribution.ca_fetch_rows(query)) %}
{% endmacro %}


{# An archive table upstream of the model, as ref() would give it. If it is missing, the warehouse names it. #}
{% macro ca_archive_relation(archive) %}
    {% set name = 'cost_attribution__archive_' ~ archive %}
    {% do return(cost_attribution.ca_deferred_relation(name) or cost_attribution.ca_model_relation(name)) %}
{% endmacro %}
