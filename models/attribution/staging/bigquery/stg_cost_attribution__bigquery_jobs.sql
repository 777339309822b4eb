-- One row per job that ran on a day that the archive has yet to read, with its text left behind.
{% if ca_stages("bigquery") %}
    {% set unread = ca_unread_days(ref("cost_attribution__archive_days")) %}
    {{ unread.plan }}
    {% set views_with_text = ca_bigquery_locations("jobs") %}

    {% set optional = ["total_bytes_processed", "job_stages", "query_info", "referenced_tables"] %}

    with
        history as (
            {% for view in views_with_text + ca_bigquery_locations("jobs_by_organization") %}
                {% set present = ca_present_columns("jobs" if view in views_with_text else "jobs_by_organization", optional) %}
                {{ "union all" if not loop.first }}
                select
                    project_id,
                    job_id,
                    parent_job_id,
                    job_type,
                    statement_type,
                    user_email,
                    creation_time,
                    start_time,
                    end_time,
                    error_result.reason as error_reason,
                    cache_hit,
                    labels,
                    destination_table.project_id as destination_project,
                    destination_table.dataset_id as destination_dataset,
                    destination_table.table_id as destination_name,
                    {% if "referenced_tables" in present %}
                        (
                            -- What follows `$` or `@` is a partition or a point in time.
                            select
                                string_agg(
                                    concat(
                                        referenced.project_id,
                                        '.',
                                        referenced.dataset_id,
                                        '.',
                                        regexp_extract(referenced.table_id, '^[^$@]*')
                                    ),
                                    ','
                                )
                            from unnest(referenced_tables) as referenced
                        )
                    {% else %} {{ ca_null_as("text") }}
                    {% endif %} as referenced_names,
                    reservation_id,
                    edition,
                    total_bytes_billed,
                    total_slot_ms,
                    {{ "query_info.query_hashes.normalized_literals" if "query_info" in present else ca_null_as("text") }}
                    as pattern_id,
                    {{ "total_bytes_processed" if "total_bytes_processed" in present else ca_null_as("bigint") }}
                    as bytes_scanned,
                    {% if "job_stages" in present %}
                        (
                            select sum(stage.shuffle_output_bytes_spilled)
                            from unnest(job_stages) as stage
                        )
                    {% else %} {{ ca_null_as("bigint") }}
                    {% endif %} as bytes_spilled,
                    {% if view in views_with_text %}
                        query as query_text,
                        case
                            {% if "job_stages" in present %}
                                -- Rows are counted only for DML. A new table has those that its
                                -- last stage wrote.
                                when statement_type = 'CREATE_TABLE_AS_SELECT'
                                then
                                    (
                                        select stage.records_written
                                        from unnest(job_stages) as stage
                                        order by stage.id desc
                                        limit 1
                                    )
                            {% endif %}
                            when
                                statement_type
                                in ('INSERT', 'UPDATE', 'DELETE', 'MERGE', 'TRUNCATE_TABLE')
                            then
                                coalesce(dml_statistics.inserted_row_count, 0)
                                + coalesce(dml_statistics.updated_row_count, 0)
                                + coalesce(dml_statistics.deleted_row_count, 0)
                        end as rows_written
                    {% else %}
                        {{ ca_null_as("text") }} as query_text,
                        {{ ca_null_as("bigint") }} as rows_written
                    {% endif %}
                from {{ view }}
                where
                    {{ ca_near_days(unread.days, "creation_time") }}
                    and {{ ca_ran_on_days(unread.days, "creation_time", ca_bigquery_job_end()) }}
            {% endfor %}
        ),

        jobs_with_label_text as (
            select
                * except (labels),
                (
                    select
                        '{' || string_agg(
                            to_json_string(label.key) || ':' || to_json_string(label.value),
                            ','
                            order by label.key
                        )
                        || '}'
                    from unnest(labels) as label
                ) as label_text
            from history
        ),

        jobs_with_comment as (
            select
                * except (query_text),
                query_text is not null as has_text,
                {{ ca_dbt_comment("query_text") }} as dbt_comment,
                {{ ca_sender("query_text", "label_text", "user_email") }} as sender
            from jobs_with_label_text
        )

    select
        * except (has_text),
        {{ ca_on_days(unread.days, ca_utc_date("end_time")) }} as ends_on_pending_day
    from jobs_with_comment
    -- The organization's view repeats the jobs of the listed projects.
    qualify
        row_number() over (
            partition by project_id, job_id
            order by has_text desc, end_time desc, total_slot_ms desc, rows_written desc
        )
        = 1
{% endif %}
