-- One row per table, task, pipe or query and hour of a serverless service, and per table and day
-- of storage.
{% if ca_stages("snowflake") %}
    {% set tables = ca_readable_tables() %}
    {% set days = [ca_day_range(ca_date_to_day(ca_history_start_date()))] %}

    {% if tables.table_storage_metrics %}
        -- A replaced table leaves a row of the same name while it is in Time Travel or Fail-safe.
        with
            stored as (
                select
                    {{ ca_without_temporary_suffix("lower(table_catalog || '.' || table_schema || '.' || table_name)") }}
                    as relation_key,
                    {% if tables.tables %}
                        case when iceberg.table_id is null then 1 else 0 end *
                    {% endif %}
                    (coalesce(active_bytes, 0) + coalesce(time_travel_bytes, 0))
                    + coalesce(failsafe_bytes, 0)
                    + coalesce(retained_for_clone_bytes, 0) as bytes
                from {{ tables.table_storage_metrics }}
                {% if tables.tables %}
                    left join
                        (
                            select distinct table_id
                            from {{ tables.tables }}
                            where is_iceberg = 'YES'
                        ) as iceberg
                        on id = iceberg.table_id
                {% endif %}

                {% if tables.storage_usage %}
                    union all

                    select '(stages)', stage_bytes
                    from {{ tables.storage_usage }}
                    where usage_date <= {{ ca_date_literal(ca_days_ago(0)) }}
                    qualify row_number() over (order by usage_date desc) = 1
                {% endif %}
            ),

            sizes as (
                select relation_key, sum(bytes) as bytes
                from stored
                where bytes > 0
                group by relation_key
            ),

            -- The view shows only today, which also stands for the days since the last run.
            stored_days as (
                {{ ca_with_each_number("sizes", ca_first_unsized_day(), ca_ms_to_day(ca_clock_ms()), "day_number") }}
            )

        select
            {{ ca_from_epoch_ms("day_number * " ~ ca_hours_ms(24)) }} as usage_hour,
            'storage' as service,
            'storage' as resource_id,
            relation_key as item_name,
            nullif(relation_key, '(stages)') as node_relation,
            {{ ca_null_as("text") }} as query_id,
            true as is_weight,
            bytes as quantity_nanos
        from stored_days
    {% else %} {{ ca_literal_rows(ca_item_columns(), []) }}
    {% endif %}

    {% for name, view in ca_snowflake_item_views().items() if name in tables and (view.service != "search_optimization" or ca_snowflake_names_searched_tables(tables[name])) %}
        {% set names = view.names + (["base_table_name"] if view.service == "search_optimization" else []) %}
        {% set item = "lower(" ~ names | join(" || '.' || ") ~ ")" %}
        {% set item = ca_without_temporary_suffix(item) if view.is_table else item %}
        union all

        select
            date_trunc('hour', {{ ca_snowflake_utc("start_time") }}),
            '{{ view.service }}',
            '{{ view.service }}',
            {{ "null" if names == ["query_id"] else item }},
            {{ item if view.is_table else "null" }},
            {{ "query_id" if names == ["query_id"] else "null" }},
            false,
            {{ ca_to_nanos(view.credits) }}
        from {{ tables[name] }}
        -- A dropped object can lose its name, and is archived under it already.
        where {{ ca_during_days(days, "start_time") }} and {{ item }} is not null
    {% endfor %}
{% endif %}
