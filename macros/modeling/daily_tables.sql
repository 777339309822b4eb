{#
    A `daily` table has one extra row, its bookmark, which says how far it has got in the archive's
    revisions. One statement replaces the pending days and the bookmark together. So a run can die
    anywhere, and when two runs overlap, the one that writes last also decides what is left to do.
#}

{% macro ca_bookmark_day() %}
    {% do return(0) %}
{% endmacro %}


{# Raise this when a macro changes what the daily tables hold. They are then rebuilt from the archive. #}
{% macro ca_daily_tables_version() %}
    {% do return(1) %}
{% endmacro %}


{#
    The days that the calling model has yet to work on: {'days', 'bookmark', 'is_new'}.

    `inputs` are the archive tables and daily tables that it reads. The bookmark never passes theirs,
    so days on which an input is behind stay pending. With `by_start_day`, the days on which the
    pending days' statements started are pending too, and with `with_next_day` so is the day after each.
#}
{% macro ca_pending_days(inputs, by_start_day=false, with_next_day=false) %}
    {% set calendars = cost_attribution.ca_calendars(inputs) %}
    {% for name in inputs + calendars.values() | list %}
        {% do ref(name) %}
    {% endfor %}
    {% if not cost_attribution.ca_is_writing() %}
        {% do return({'days': [cost_attribution.ca_day_range(7)], 'is_new': true}) %}
    {% endif %}

    {% set daily_inputs = inputs | reject('in', cost_attribution.ca_archive_tables()) | list %}
    {% set bookmarks = cost_attribution.ca_fetch_bookmarks(daily_inputs) %}
    {% set recipe = [cost_attribution.ca_daily_tables_version(), model.raw_code] + cost_attribution.ca_listed_tag_keys() %}
    {% set limits = cost_attribution.ca_each_key_as(calendars, []) %}
    {% for name in daily_inputs %}
        {% set bookmark = bookmarks.get(name, {}) %}
        {% do recipe.append(bookmark.get('recipe')) %}
        {% for calendar in calendars if calendar in bookmark or not bookmark %}
            {% do limits.update({calendar: limits[calendar] + [bookmark.get(calendar, 0)]}) %}
        {% endfor %}
    {% endfor %}
    {% set bookmark = {'recipe': cost_attribution.ca_short_hash(tojson(recipe))} %}
    {% set is_new = flags.FULL_REFRESH or bookmarks.get(model.name, {}).get('recipe') != bookmark.recipe %}
    {% for calendar in calendars %}
        {% do bookmark.update({calendar: 0 if is_new else ([bookmarks[model.name].get(calendar, 0)] + limits[calendar]) | min}) %}
    {% endfor %}

    {% set days, reached = {}, cost_attribution.ca_merged(bookmark, {}) %}
    {% for row in cost_attribution.ca_fetch_revised_days(calendars, bookmark) %}
        {% set calendar, day, revision, start_ms = row[0], row[1] | int, row[2] | int, row[3] | int %}
        {% for covered in range(cost_attribution.ca_ms_to_day(start_ms) if by_start_day else day, day + (2 if with_next_day else 1)) %}
            {% do days.update({covered: [days.get(covered, start_ms), start_ms] | min}) %}
        {% endfor %}
        {% do reached.update({calendar: [reached[calendar], revision] | max}) %}
        {% do limits.update({calendar: limits[calendar] + [revision - 1]}) if row[4] | int %}
    {% endfor %}
    {% for calendar in calendars %}
        {% do bookmark.update({calendar: ([reached[calendar]] + limits[calendar]) | min}) %}
    {% endfor %}
    {% do return({'days': cost_attribution.ca_day_ranges(days), 'bookmark': bookmark, 'is_new': is_new}) %}
{% endmacro %}


{# {name: the archive table whose revisions it follows}. Daily inputs can follow any of them. #}
{% macro ca_calendars(inputs) %}
    {% set calendars = {'days': 'cost_attribution__archive_days'} %}
    {% set has_daily_input = inputs | reject('in', cost_attribution.ca_archive_tables()) | list %}
    {% for calendar, name in [('charges', 'cost_attribution__archive_charges'), ('items', 'cost_attribution__archive_items')] %}
        {% do calendars.update({calendar: name}) if has_daily_input or name in inputs %}
    {% endfor %}
    {% do return(calendars) %}
{% endmacro %}


{# {model: its bookmark}, for this model and `inputs`. Two bookmarks, from a failed overlap, are none. #}
{% macro ca_fetch_bookmarks(inputs) %}
    {% set selects, bookmarks = [], {} %}
    {% for name in [model.name] + inputs %}
        {% set relation = cost_attribution.ca_built_relation(name) if name == model.name else cost_attribution.ca_built_input(name) %}
        {% if relation %}
            {% do selects.append(
                "select '" ~ name ~ "' as name, max(bookmark) as bookmark, count(*) as copies from " ~ relation
                ~ ' where usage_date = ' ~ cost_attribution.ca_day_literal(cost_attribution.ca_bookmark_day())
            ) %}
        {% endif %}
    {% endfor %}
    {% for row in (run_query(selects | join('\nunion all\n')).rows if selects else []) if row[2] | int == 1 %}
        {% do bookmarks.update({row[0]: fromjson(row[1])}) %}
    {% endfor %}
    {% do return(bookmarks) %}
{% endmacro %}


{# Rows of (calendar, day, revision, earliest start in ms, 1 if its statements are not archived yet). #}
{% macro ca_fetch_revised_days(calendars, bookmark) %}
    {% set query %}
        select
            revised.calendar,
            {{ cost_attribution.ca_date_number('revised.usage_date') }} as day_number,
            revised.revision,
            {{ cost_attribution.ca_to_epoch_ms('coalesce(days.earliest_started_at, ' ~ cost_attribution.ca_midnight_of('revised.usage_date') ~ ')') }} as earliest_start_ms,
            case when revised.calendar = 'days' and not days.is_read then 1 else 0 end as is_unread
        from (
            {% for calendar, name in calendars.items() %}
                {{ 'union all' if not loop.first }}
                select '{{ calendar }}' as calendar, usage_date, max(revision) as revision
                from {{ ref(name) }}
                where revision > {{ bookmark[calendar] }}
                group by usage_date
            {% endfor %}
        ) as revised
        left join {{ ref(calendars.days) }} as days on revised.usage_date = days.usage_date
    {% endset %}
    {% do return(run_query(query).rows) %}
{% endmacro %}


{# The end of a daily model: the `columns` of the CTE `rows`, given as {name: type}, on the pending days. #}
{% macro ca_rows_of_days(rows, pending, columns) -%}
    {{ cost_attribution.ca_plan_comment(cost_attribution.ca_merged(pending, {'columns': columns | list})) }}
    select {{ cost_attribution.ca_typed_columns(columns) }} from {{ rows }} where {{ cost_attribution.ca_on_days(pending.days) }}
{%- endmacro %}


{% macro ca_replace_days(relation, sql, build) %}
    {% set plan = cost_attribution.ca_read_plan(sql) %}
    {% set others = plan.columns | reject('eq', 'usage_date') | list %}
    {% set columns, nulls = (['usage_date'] + others) | join(', '), (['null'] * (others | length)) | join(', ') %}
    {% set bookmark_date = cost_attribution.ca_day_literal(cost_attribution.ca_bookmark_day()) %}
    {% set rows %}
        select {{ columns }}, {{ cost_attribution.ca_null_as('text') }} as bookmark from ({{ sql }}
        ) as fresh
        union all
        select {{ bookmark_date }}, {{ nulls }}, {{ cost_attribution.ca_text_literal(tojson(plan.bookmark)) }}
    {% endset %}
    {% if plan.is_new %}
        {% call statement('main') %}{{ cost_attribution.ca_create_table(relation, rows, build) }}{% endcall %}
    {% else %}
        {% set replaced = [[cost_attribution.ca_day_to_date(cost_attribution.ca_bookmark_day())]] %}
        {% for days in plan.days %}
            {% for day in range(days['first'], days['last'] + 1) %}
                {% do replaced.append([cost_attribution.ca_day_to_date(day)]) %}
            {% endfor %}
        {% endfor %}
        {# Each replaced day has one row that matches, and so deletes, all of its stored rows. #}
        {% call statement('main') %}
            merge into {{ relation }} as kept
            using (
                select *, {{ cost_attribution.ca_null_as('date') }} as replaced_date from ({{ rows }}) as inserted
                union all
                select null, {{ nulls }}, null, replaced_date from ({{ cost_attribution.ca_literal_rows({'replaced_date': 'date'}, replaced) }}) as replaced
            ) as changes
            on kept.usage_date = changes.replaced_date
                and (kept.usage_date = {{ bookmark_date }} or {{ cost_attribution.ca_on_days(plan.days, 'kept.usage_date') }})
            when matched then delete
            when not matched and changes.replaced_date is null
                then insert ({{ columns }}, bookmark) values (changes.{{ columns | replace(', ', ', changes.') }}, changes.bookmark)
        {% endcall %}
    {% endif %}
    {% do cost_attribution.ca_keep_table(relation, build) %}
{% endmacro %}
