-- One row per table, day and kind of storage, in GiB-months. Google bills by Pacific days.
{% if ca_stages("bigquery") %}
    {% set views = [] %}
    {% for name, location in ca_readable_tables().items() if name.startswith("table_storage") and location not in views %}
        {% do views.append(location) %}
    {% endfor %}
    {% set skus = ca_bigquery_storage_skus() %}

    {% if views %}
        with
            stored as (
                {% for view in views %}
                    {{ "union all" if not loop.first }}
                    select
                        usage_date,
                        project_id,
                        {{ ca_without_temporary_suffix("lower(concat(project_id, '.', table_schema, '.', table_name))") }}
                        as relation_key,
                        {{ skus.values() | join(", ") }}
                    from {{ view }}
                    where
                        usage_date
                        between {{ ca_date_literal(ca_history_start_date()) }}
                        and {{ ca_date_literal(ca_days_ago(0)) }}
                {% endfor %}
            ),

            kinds as (
                select
                    usage_date,
                    project_id,
                    relation_key,
                    sku,
                    case
                        sku
                        {% for sku, column in skus.items() %}
                            when '{{ sku }}' then {{ column }}
                        {% endfor %}
                    end as mib_seconds
                from stored
                cross join unnest(['{{ skus | join("', '") }}']) as sku
            )

        select
            {{ ca_midnight_of("usage_date") }} as usage_hour,
            'storage' as service,
            concat(project_id, '/storage/', sku) as resource_id,
            relation_key as item_name,
            relation_key as node_relation,
            {{ ca_null_as("text") }} as query_id,
            false as is_weight,
            {{ ca_to_nanos("mib_seconds / 1024 / 86400 / " ~ ca_days_in_month("usage_date")) }}
            as quantity_nanos
        from kinds
        where mib_seconds > 0
    {% else %} {{ ca_literal_rows(ca_item_columns(), []) }}
    {% endif %}
{% endif %}
