-- One row per query that a SQL warehouse ran on a day that the archive has yet to read, with its
-- text left behind, and one per write by a job, notebook or pipeline, which only lineage shows.
{% if ca_stages("databricks") %}
    {% set unread = ca_unread_days(ref("cost_attribution__archive_days"), ref("int_cost_attribution__accesses")) %}
    {{ unread.plan }}
    {% set tables, present = ca_readable_tables(), ca_present_columns("query_history", ["read_bytes", "spilled_local_bytes", "workspace_id", "query_source"]) %}
    {% set no_tags = "cast(map() as map<string, string>)" %}

    with
        targets as (
            select
                coalesce(
                    query_id,
                    concat(
                        'write-',
                        {{ ca_key_of(["written_relation", ca_to_epoch_ms("accessed_at")]) }}
                    )
                ) as writer_id,
                max(written_relation) as target_relation,
                max(case when query_id is null then accessed_at end) as written_at,
                max(tool) as writer_type
            from {{ ref("int_cost_attribution__accesses") }}
            where
                written_relation is not null
                and (query_id is not null or {{ ca_during_days(unread.days, "accessed_at") }})
            group by 1
        ),

        history as (
            select
                statement_id,
                compute.warehouse_id,
                {{ "workspace_id" if "workspace_id" in present else ca_null_as("text") }}
                as workspace_id,
                start_time,
                end_time,
                coalesce(waiting_for_compute_duration_ms, 0)
                + coalesce(waiting_at_capacity_duration_ms, 0) as queued_ms,
                -- The warehouse compiles too, and for many of dbt's queries that is all it does.
                coalesce(compilation_duration_ms, 0)
                + coalesce(execution_duration_ms, 0) as execution_ms,
                total_task_duration_ms,
                case
                    execution_status
                    when 'FINISHED'
                    then 'success'
                    when 'CANCELED'
                    then 'cancelled'
                    else 'failed'
                end as status,
                -- A message starts with its error class, and the rest of it can quote data.
                {{ ca_last_match("error_message", "^\\[([A-Z][A-Z0-9_.]*)\\]") }} as error_code,
                upper(statement_type) as statement_type,
                written_rows,
                {{ "read_bytes" if "read_bytes" in present else "null" }} as bytes_scanned,
                {{ "spilled_local_bytes" if "spilled_local_bytes" in present else "null" }}
                as bytes_spilled,
                executed_by,
                executed_as,
                coalesce(
                    {{ ca_sender("statement_text", "to_json(query_tags)", "concat_ws(' ', client_application, executed_by)") }},
                    {% if "query_source" in present %}
                        {{ ca_databricks_asset("workspace_id" if "workspace_id" in present else "''") }},
                    {% endif %}
                    replace(
                        {{
                        ca_last_match(
                            "lower(client_application)",
                            "\\b(airflow|hex|lightdash|looker|metabase|power ?bi|sigma|tableau)\\b",
                        )
                    }},
                        ' ',
                        ''
                    )
                ) as sender,
                query_tags,
                {{ ca_parse_object(ca_dbt_comment("statement_text")) }} as last_comment,
                row_number() over (
                    partition by statement_id order by update_time desc, end_time desc
                ) as recency
            from {{ tables.query_history }}
            where
                {{ ca_ran_on_days(unread.days, "start_time", "end_time") }}
                and end_time >= start_time
                and compute.warehouse_id is not null
                and {{ ca_is_billed_workspace("workspace_id") }}
        )

    select
        coalesce(statement_id, writer_id) as statement_id,
        coalesce(start_time, written_at) as start_time,
        coalesce(end_time, written_at) as end_time,
        coalesce(status, 'success') as status,
        case when statement_id is null then 'WRITE' else statement_type end as statement_type,
        case when statement_id is null then writer_type else sender end as sender,
        coalesce(query_tags, {{ no_tags }}) as query_tags,
        coalesce(last_comment, {{ no_tags }}) as last_comment,
        warehouse_id,
        workspace_id,
        queued_ms,
        execution_ms,
        total_task_duration_ms,
        error_code,
        written_rows,
        bytes_scanned,
        bytes_spilled,
        executed_by,
        executed_as,
        target_relation
    from history
    full outer join targets on statement_id = writer_id
    where recency = 1 or written_at is not null
{% endif %}
