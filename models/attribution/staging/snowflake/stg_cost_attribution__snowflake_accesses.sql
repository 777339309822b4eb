-- One row per query and relation that it read or wrote, on the days that changed.
{% if ca_stages("snowflake") %}
    {% set table, days = ca_readable_tables().access_history, ca_accessed_days(ref("cost_attribution__archive_days")) %}

    {% if table %}
        with
            history as (
                select
                    query_id,
                    {{ ca_snowflake_utc("query_start_time") }} as accessed_at,
                    coalesce(direct_objects_accessed, array_construct()) as direct_objects,
                    coalesce(base_objects_accessed, array_construct()) as base_objects,
                    coalesce(objects_modified, array_construct()) as written_objects
                from {{ table }}
                where {{ ca_during_days(days, "query_start_time") }}
            ),

            accesses as (
                select
                    query_id,
                    accessed_at,
                    {{ ca_snowflake_object_name("objects.value") }} as relation_key,
                    objects.index < array_size(direct_objects) as is_direct,
                    objects.index < array_size(direct_objects) + array_size(base_objects) as is_read
                from
                    history,
                    lateral flatten(
                        input => array_cat(array_cat(direct_objects, base_objects), written_objects)
                    ) as objects
            )

        select
            query_id,
            accessed_at,
            case when is_read then relation_key end as read_relation,
            case when not is_read then relation_key end as written_relation,
            is_direct,
            null as tool
        from accesses
    {% else %} {{ ca_literal_rows(ca_access_columns(), []) }}
    {% endif %}
{% endif %}
