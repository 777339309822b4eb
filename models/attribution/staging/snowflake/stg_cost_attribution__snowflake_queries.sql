-- One row per finished query that the archive has yet to read, with the comment or tag that names
-- its node.
{% if ca_stages("snowflake") %}
    with
        history as (select * from {{ ref("stg_cost_attribution__snowflake_history") }}),

        -- A procedure's queries belong to the node that called it.
        root_comments as (
            select query_id as root_id, dbt_comment as root_comment
            from history
            where
                query_id = root_query_id
                and query_id in (select root_query_id from history where root_query_id != query_id)
        ),

        -- dbt leaves a failed node's tag on the session. The tag is stale once a query under it has
        -- failed or has carried another node's comment. Each day is judged alone, so the answer
        -- does not depend on which days a run reads.
        stale_tags as (
            select
                session_id as stale_session_id,
                query_tag as stale_tag,
                {{ ca_utc_date("ended_at") }} as stale_date,
                min(ended_at) as tag_stale_at
            from history
            where
                tagged_hash is not null
                and (status != 'success' or not contains(dbt_comment, tagged_hash))
            group by 1, 2, 3
        )

    select
        query_id,
        '' as query_scope,
        -- A query with no warehouse is metered under id 0, as CLOUD_SERVICES_ONLY.
        {{ ca_as_type("coalesce(warehouse_id, 0)", "text") }} as resource_id,
        warehouse_name as resource_name,
        started_at,
        ended_at,
        queued_ms,
        execution_ms,
        status,
        error_code,
        statement_type,
        rows_written,
        bytes_scanned,
        bytes_spilled,
        user_name,
        role_name,
        sender,
        pattern_id,
        coalesce(
            dbt_comment,
            root_comment,
            case
                when tag_stale_at <= started_at and tag_stale_at < ended_at
                then '{"app": "dbt"}'
                else query_tag
            end
        ) as payload,
        case
            when tag_stale_at is null or started_at < tag_stale_at then query_tag
        end as native_tags,
        node_relation,
        coalesce(node_relation, written_relation) as target_relation,
        null as read_relations,
        -- A CALL's seconds are its children's too, so only its own credits count for it.
        warehouse_size is not null
        and coalesce(statement_type, '') != 'CALL'
        and not {{ ca_snowflake_is_own_pool("warehouse_name") }} as occupies_resource,
        null as workspace_id,
        warehouse_size,
        case
            when upper(warehouse_size) = 'ADAPTIVE' then 'adaptive' else lower(warehouse_type)
        end as warehouse_type,
        compute_work,
        {{ ca_to_nanos("credits_used_cloud_services") }} as services_work,
        acceleration_work,
        null as metered_basis,
        null as metered_sku,
        null as metered_unit,
        null as metered_nanos
    from history
    left join root_comments on history.root_query_id = root_comments.root_id
    left join
        stale_tags
        on history.session_id is not distinct from stale_tags.stale_session_id
        and history.query_tag = stale_tags.stale_tag
        and {{ ca_utc_date("history.ended_at") }} = stale_tags.stale_date
{% endif %}
