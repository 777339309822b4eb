-- One row per finished query that ran on a day that the archive has yet to read.
{% if ca_stages("duckdb") %}
    {% set unread = ca_unread_days(ref("cost_attribution__archive_days")) %}
    {{ unread.plan }}

    with
        history as not materialized(
            select *
            from {{ ca_duckdb_source("queries") }}
            where
                {{ ca_ran_on_days(unread.days, "started_at", "ended_at") }}
                and ended_at >= started_at
        ),

        repeated_ids as (select query_id from history group by query_id having count(*) > 1),

        -- Sorting every query with its text would take more memory than all the rest.
        distinct_rows as (
            select *
            from history
            anti join repeated_ids using (query_id)

            union all

            select *
            from history
            semi join repeated_ids using (query_id)
            qualify
                row_number() over (
                    partition by query_id, {{ ca_day_number("epoch_ms(started_at)") }}
                    order by
                        ended_at desc,
                        work desc nulls last,
                        execution_ms desc nulls last,
                        hash(history)
                )
                = 1
        ),

        queries as (
            select
                * exclude (query_text),
                {{ ca_dbt_comment("query_text") }} as dbt_comment,
                case
                    when dbt_comment is null
                    then {{ ca_sender("query_text", "query_tag", "user_name") }}
                end as sender
            from distinct_rows
        )

    select
        query_id,
        '' as query_scope,
        coalesce(resource_name, '') as resource_id,
        resource_name,
        make_timestamp(epoch_us(started_at)) as started_at,
        make_timestamp(epoch_us(ended_at)) as ended_at,
        queued_ms,
        coalesce(
            execution_ms,
            greatest(0, epoch_ms(ended_at) - epoch_ms(started_at) - coalesce(queued_ms, 0))
        ) as execution_ms,
        case
            when
                coalesce(lower(status), 'success') in (
                    'success',
                    'successful',
                    'succeeded',
                    'finished',
                    'complete',
                    'completed',
                    'done',
                    'ok',
                    'true'
                )
            then 'success'
            when lower(status) in ('cancelled', 'canceled', 'aborted', 'killed', 'stopped')
            then 'cancelled'
            else 'failed'
        end as status,
        error_code,
        upper(statement_type) as statement_type,
        rows_written,
        bytes_scanned,
        bytes_spilled,
        user_name,
        role_name,
        sender,
        query_hash as pattern_id,
        coalesce(dbt_comment, query_tag) as payload,
        query_tag as native_tags,
        null as node_relation,
        lower(target_relation) as target_relation,
        null as read_relations,
        true as occupies_resource,
        work as compute_work,
        null as services_work,
        null as acceleration_work,
        null as workspace_id,
        null as warehouse_size,
        null as warehouse_type,
        null as metered_basis,
        null as metered_sku,
        null as metered_unit,
        null as metered_nanos
    from queries
{% endif %}
