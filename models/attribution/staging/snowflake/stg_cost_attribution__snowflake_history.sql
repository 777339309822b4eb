-- One row per finished query that ran on a day that the archive has yet to read, with what the
-- other views measure of it. Its text is left behind.
{% if ca_stages("snowflake") %}
    {% set unread = ca_unread_days(ref("cost_attribution__archive_days"), ref("int_cost_attribution__accesses")) %}
    {{ unread.plan }}
    {% set tables = ca_readable_tables() %}
    {% set spills = ["bytes_spilled_to_local_storage", "bytes_spilled_to_remote_storage"] %}
    {% set hash, version = "query_parameterized_hash", "query_parameterized_hash_version" %}
    {% set present = ca_present_columns("query_history", ["bytes_scanned", "warehouse_type", hash, version] + spills) %}

    with
        history as (
            select
                query_id,
                session_id,
                warehouse_id,
                warehouse_name,
                warehouse_size,
                {{ "warehouse_type" if "warehouse_type" in present else ca_null_as("text") }}
                as warehouse_type,
                {{ ca_snowflake_utc("start_time") }} as started_at,
                {{ ca_snowflake_utc("end_time") }} as ended_at,
                coalesce(queued_provisioning_time, 0)
                + coalesce(queued_repair_time, 0)
                + coalesce(queued_overload_time, 0)
                + coalesce(transaction_blocked_time, 0) as queued_ms,
                execution_time as execution_ms,
                case
                    when lower(execution_status) = 'success'
                    then 'success'
                    when lower(error_message) like 'sql execution canceled%'
                    then 'cancelled'
                    else 'failed'
                end as status,
                error_code,
                upper(query_type) as statement_type,
                coalesce(rows_inserted, 0)
                + coalesce(rows_updated, 0)
                + coalesce(rows_deleted, 0) as rows_written,
                {{ "bytes_scanned" if "bytes_scanned" in present else "null" }} as bytes_scanned,
                {{ spills | select("in", present) | join(" + ") or "null" }} as bytes_spilled,
                user_name,
                role_name,
                credits_used_cloud_services,
                nullif(query_tag, '') as query_tag,
                -- Text is cut at 100,000 characters, so a comment that survives is not the last
                -- one.
                case
                    when length(query_text) < 100000 then {{ ca_dbt_comment("query_text") }}
                end as dbt_comment,
                {% if hash in present and version in present %}
                    {{ ca_as_type(version, "text") }} || ':' || {{ hash }}
                {% else %} {{ ca_null_as("text") }}
                {% endif %} as pattern_id,
                {{ ca_sender("query_text", "query_tag", "user_name") }} as sender
            from {{ tables.query_history }}
            where {{ ca_ran_on_days(unread.days, "start_time", "end_time") }}
        ),

        latest_history as (
            select *
            from history
            qualify
                row_number() over (partition by query_id order by ended_at desc, execution_ms desc)
                = 1
        ),

        measures as (
            select
                {{ ca_null_as("text") }} as query_id,
                {{ ca_null_as("text") }} as root_query_id,
                {{ ca_null_as("bigint") }} as compute_work,
                {{ ca_null_as("bigint") }} as acceleration_work,
                {{ ca_null_as("text") }} as node_relation,
                {{ ca_null_as("text") }} as written_relation

            {% if tables.query_attribution_history %}
                union all
                select
                    query_id,
                    root_query_id,
                    {{ ca_to_nanos("credits_attributed_compute") }},
                    {{ ca_to_nanos("credits_used_query_acceleration") }},
                    null,
                    null
                from {{ tables.query_attribution_history }}
                where {{ ca_near_days(unread.days, "start_time") }}
            {% endif %}

            {% if tables.query_metering_history %}
                -- Adaptive warehouses have a row for each query and hour.
                union all
                select
                    query_id,
                    max(root_query_id),
                    sum({{ ca_to_nanos("credits_used_compute") }}),
                    null,
                    null,
                    null
                from {{ tables.query_metering_history }}
                where {{ ca_near_days(unread.days, "query_start_time") }}
                group by query_id
            {% endif %}

            {% if tables.dynamic_table_refresh_history %}
                union all
                select
                    query_id,
                    null,
                    null,
                    null,
                    lower(database_name || '.' || schema_name || '.' || name),
                    null
                from {{ tables.dynamic_table_refresh_history }}
                where {{ ca_near_days(unread.days, "refresh_start_time") }}
            {% endif %}

            union all
            select query_id, null, null, null, null, written_relation
            from {{ ref("int_cost_attribution__accesses") }}
            where written_relation is not null
        ),

        query_measures as (
            select
                query_id,
                max(root_query_id) as root_query_id,
                max(compute_work) as compute_work,
                max(acceleration_work) as acceleration_work,
                max(node_relation) as node_relation,
                max(written_relation) as written_relation
            from measures
            group by query_id
        )

    select
        history.*,
        coalesce(query_measures.root_query_id, history.query_id) as root_query_id,
        query_measures.compute_work,
        query_measures.acceleration_work,
        query_measures.node_relation,
        query_measures.written_relation,
        -- Null unless dbt set the tag. Parsing every query's JSON would take longer.
        case
            when history.query_tag like '%"cost_tags_version"%'
            then
                left(
                    {{ ca_text_part("history.query_tag", "'\"node_hash\": \"'", 2) }},
                    {{ ca_hash_length() }}
                )
            when replace(history.query_tag, ' ', '') like '%"app":"dbt"%'
            then ''
        end as tagged_hash
    from latest_history as history
    left join query_measures on history.query_id = query_measures.query_id
{% endif %}
