-- One row per job and table that it read, on the days whose reads are not archived yet.
{% if ca_stages("bigquery") %}
    {% set pending = ca_pending_read_days(ref("cost_attribution__archive_days")) %}

    with
        relations as (
            select distinct relation_key from {{ ref("cost_attribution__archive_relations") }}
        ),

        jobs as (
            select
                query_scope,
                query_id,
                started_at,
                coalesce(read_relations, '{{ ca_unknown_relation() }}') as table_names,
                case when statement_type = 'COPY' then target_relation end as copied_to
            from {{ ref("cost_attribution__archive_queries") }}
            where
                {{ ca_on_days(pending.days) }}
                -- An extract or a copy does not say what it has read.
                and (read_relations is not null or statement_type in ('EXTRACT', 'COPY'))
        ),

        named_tables as ({{ ca_with_each_item("jobs", "table_names", "table_name") }}),

        prefixes as (
            {{ ca_with_each_number("relations", 1, "length(relation_key)", "prefix_length") }}
        ),

        -- Each wildcard that would match a node's table. It can match other tables too, so it also
        -- stays a read of itself.
        wildcards as (
            select distinct
                concat(left(relation_key, prefix_length), '*') as table_name,
                case
                    when is_itself
                    then concat(left(relation_key, prefix_length), '*')
                    else relation_key
                end as relation_key
            from prefixes
            cross join unnest([false, true]) as is_itself
        )

    select
        query_scope,
        query_id,
        started_at as read_at,
        coalesce(wildcards.relation_key, table_name) as relation_key,
        true as is_direct,
        null as tool,
        {{ pending.revision }} as revision
    from named_tables
    left join wildcards using (table_name)
    left join relations as copies on copied_to = copies.relation_key
    -- dbt copies partitions from a temporary table into its model.
    where copies.relation_key is null
{% endif %}
