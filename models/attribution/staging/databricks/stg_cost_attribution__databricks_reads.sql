-- One row per record of lineage, on the days whose reads are not archived yet. A notebook or a job
-- reads with no query.
{% if ca_stages("databricks") %}
    {% set pending = ca_pending_read_days(ref("cost_attribution__archive_days")) %}

    with
        queries as (
            select query_id, min(started_at) as started_at
            from {{ ref("cost_attribution__archive_queries") }}
            where {{ ca_on_days(ca_surrounding_days(pending.days)) }}
            group by query_id
        ),

        reads as (
            select
                '' as query_scope,
                coalesce(accesses.query_id, '') as query_id,
                coalesce(queries.started_at, accesses.accessed_at) as read_at,
                accesses.read_relation as relation_key,
                accesses.is_direct,
                accesses.tool,
                {{ pending.revision }} as revision
            from {{ ref("int_cost_attribution__accesses") }} as accesses
            left join queries on accesses.query_id = queries.query_id
        )

    select *
    from reads
    where {{ ca_during_days(pending.days, "read_at") }}
{% endif %}
