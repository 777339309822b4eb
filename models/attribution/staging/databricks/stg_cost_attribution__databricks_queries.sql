-- One row per query that the archive has yet to read, with one payload from all of its channels.
{% if ca_stages("databricks") %}
    {% set warehouse = ca_databricks_version_at("names.namings", ca_to_epoch_ms("queries.start_time")) %}
    {% set no_tags = "cast(map() as map<string, string>)" %}

    with
        names as (select * from {{ ref("stg_cost_attribution__databricks_warehouse_names") }}),

        channels as (select * from {{ ref("stg_cost_attribution__databricks_tag_channels") }}),

        -- The comment's values are never cut short, so they come first. A tag outranks a job's
        -- fact.
        queries as (
            select
                *,
                map_zip_with(
                    map_zip_with(
                        from_comment,
                        from_packs,
                        (tag_key, commented, packed) -> coalesce(commented, packed)
                    ),
                    case when is_ours then from_tags else {{ no_tags }} end,
                    (tag_key, known, tagged) -> case
                        when tag_key in ('{{ ca_job_keys() | join("', '") }}', 'pull_request')
                        then coalesce(tagged, known)
                        else coalesce(known, tagged)
                    end
                ) as payload_tags
            from channels
        )

    select
        queries.statement_id as query_id,
        '' as query_scope,
        coalesce(queries.warehouse_id, '') as resource_id,
        coalesce({{ warehouse }}.warehouse_name, queries.warehouse_id) as resource_name,
        queries.start_time as started_at,
        queries.end_time as ended_at,
        queries.queued_ms,
        queries.execution_ms,
        queries.status,
        queries.error_code,
        queries.statement_type,
        queries.written_rows as rows_written,
        queries.bytes_scanned,
        queries.bytes_spilled,
        queries.executed_by as user_name,
        queries.executed_as as role_name,
        queries.sender,
        -- Databricks has no hash of a query.
        {{ ca_asset_of("queries.sender") }} as pattern_id,
        case
            when queries.is_dbt
            then
                to_json(
                    map_filter(queries.payload_tags, (tag_key, tag_value) -> tag_value is not null)
                )
        end as payload,
        to_json(queries.user_tags) as native_tags,
        null as node_relation,
        queries.target_relation,
        null as read_relations,
        queries.warehouse_id is not null as occupies_resource,
        queries.workspace_id,
        {{ warehouse }}.warehouse_size as warehouse_size,
        null as warehouse_type,
        queries.total_task_duration_ms as compute_work,
        null as services_work,
        null as acceleration_work,
        null as metered_basis,
        null as metered_sku,
        null as metered_unit,
        null as metered_nanos
    from queries
    left join names on queries.warehouse_id = names.warehouse_id
{% endif %}
