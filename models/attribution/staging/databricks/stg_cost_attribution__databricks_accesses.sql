-- One row per record of lineage around the days that changed. A notebook, job or pipeline has no
-- query.
{% if ca_stages("databricks") %}
    {% set table, days = ca_readable_tables().table_lineage, ca_accessed_days(ref("cost_attribution__archive_days")) %}

    {% if table %}
        select
            statement_id as query_id,
            event_time as accessed_at,
            lower(source_table_full_name) as read_relation,
            lower(target_table_full_name) as written_relation,
            coalesce(direct_access, true) as is_direct,
            lower(entity_type) as tool
        from {{ table }}
        where {{ ca_on_days(ca_surrounding_days(days), "event_date") }}
    {% else %} {{ ca_literal_rows(ca_access_columns(), []) }}
    {% endif %}
{% endif %}
