-- One row per finished job that the archive has yet to read, with its payload and what it is
-- billed.
{% if ca_stages("bigquery") %}
    with
        jobs as (select * from {{ ref("stg_cost_attribution__bigquery_finished_jobs") }}),

        jobs_with_labels as (
            select
                *,
                {% for key in ["app", "dbt_invocation_id"] %}
                    coalesce(
                        {{ ca_object_text("own_labels", key) }},
                        {{ ca_object_text("root_labels", key) }}
                    ) as {{ key }},
                {% endfor %}
                -- A selector or a URL does not survive being made a label.
                json_remove(
                    case
                        when {{ ca_object_text("own_labels", "app") }} = 'dbt'
                        then own_labels
                        else coalesce(root_labels, own_labels)
                    end,
                    '$.selector',
                    '$.run_url'
                ) as label_object,
                -- On demand, these cost nothing whatever their bytes say. A background job has no
                -- type.
                is_script
                or coalesce(job_type, 'QUERY') != 'QUERY'
                or coalesce(cache_hit, false)
                or coalesce(error_reason, 'stopped') != 'stopped' as is_free,
                regexp_contains(
                    statement_type,
                    '^(ALTER|DROP|TRUNCATE)_|_TRANSACTION$|^CREATE_(SCHEMA|TABLE|VIEW|FUNCTION|PROCEDURE)$'
                ) as reads_nothing
            from jobs
        ),

        -- Row-level security hides a job's figures, so null is unknown unless there was nothing to
        -- bill.
        jobs_with_usage as (
            select
                *,
                case
                    when is_free
                    then 0
                    else coalesce(total_bytes_billed, case when reads_nothing then 0 end)
                end as bytes_billed,
                case
                    when is_script
                    then 0
                    else coalesce(total_slot_ms, case when is_free or reads_nothing then 0 end)
                end as slot_ms
            from jobs_with_labels
        )

    select
        job_id as query_id,
        project_id as query_scope,
        coalesce(
            {{ ca_bigquery_slot_pool("admin_project", ca_bigquery_edition()) }},
            concat(project_id, '/on_demand')
        ) as resource_id,
        case
            when admin_project is null then concat(project_id, '/on_demand') else reservation_id
        end as resource_name,
        creation_time as started_at,
        end_time as ended_at,
        {{ ca_to_epoch_ms("coalesce(start_time, end_time)") }}
        - {{ ca_to_epoch_ms("creation_time") }} as queued_ms,
        case
            when is_script
            then 0
            else
                {{ ca_to_epoch_ms("end_time") }}
                - {{ ca_to_epoch_ms("coalesce(start_time, end_time)") }}
        end as execution_ms,
        case
            when error_reason is null
            then 'success'
            when error_reason = 'stopped'
            then 'cancelled'
            else 'failed'
        end as status,
        error_reason as error_code,
        coalesce(statement_type, job_type) as statement_type,
        rows_written,
        case when not is_script then bytes_scanned end as bytes_scanned,
        bytes_spilled,
        user_email as user_name,
        {{ ca_null_as("text") }} as role_name,
        -- A script's children do not have its comment.
        coalesce({{ ca_asset_of("root_sender") }}, sender, root_sender) as sender,
        pattern_id,
        case
            when comment_object is not null and dbt_invocation_id is null
            then to_json_string(comment_object)
            when comment_object is not null or app = 'dbt' or dbt_invocation_id is not null
            then
                to_json_string(
                    json_set(
                        coalesce(comment_object, label_object),
                        '$.app',
                        'dbt',
                        '$.invocation_id',
                        dbt_invocation_id
                    )
                )
        end as payload,
        coalesce(label_text, root_label_text) as native_tags,
        -- dbt labels no load or copy, and gives a Python model's jobs one fixed label. Without
        -- job-label, a query has only the invocation's id.
        case
            when
                (job_type in ('LOAD', 'COPY') and label_text is null)
                or label_text like '%"bigframes-dbt-api"%'
                or (dbt_invocation_id is not null and app is null and comment_object is null)
            then {{ ca_without_temporary_suffix("lower(target_relation)") }}
        end as node_relation,
        target_relation,
        case when not is_script then lower(referenced_names) end as read_relations,
        not is_script as occupies_resource,
        slot_ms as compute_work,
        null as workspace_id,
        null as warehouse_size,
        null as warehouse_type,
        null as services_work,
        null as acceleration_work,
        case when admin_project is null then 'per_query' else 'estimate' end as metered_basis,
        case
            when admin_project is not null
            then {{ ca_bigquery_edition() }}
            when statement_type = 'CREATE_MODEL'
            then 'CREATE_MODEL'
            else 'ON_DEMAND'
        end as metered_sku,
        case when admin_project is null then 'tib' else 'slot_hour' end as metered_unit,
        case
            when admin_project is null
            then {{ ca_to_nanos("bytes_billed / " ~ 2 ** 40) }}
            else {{ ca_to_nanos("slot_ms / " ~ ca_hours_ms(1)) }}
        end as metered_nanos
    from jobs_with_usage
{% endif %}
