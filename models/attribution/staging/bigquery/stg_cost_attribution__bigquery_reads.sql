-- One row per job and table that it read, on the days whose reads are not archived yet.
-- A day counts as done only once its queries are archived, so this is compiled after them.
-- depends_on: {{ ref("cost_attribution__archive_queries") }}
{% if ca_stages("bigquery") %}
    {% set pending = ca_pending_read_days(ref("cost_attribution__archive_days")) %}
    {% set destination = "lower(concat(destination_table.project_id, '.', destination_table.dataset_id, '.', destination_table.table_id))" %}

    with
        relations as (
            select distinct relation_key from {{ ref("cost_attribution__archive_relations") }}
        ),

        named_tables as (
            {{ ca_literal_rows({"project_id": "text", "job_id": "text", "creation_time": "timestamp", "table_name": "text", "copied_to": "text"}, []) }}
            {% for name in ["jobs", "jobs_by_organization"] %}
                {% for view in ca_bigquery_locations(name) if ca_present_columns(name, ["referenced_tables"]) %}
                    union all

                    select
                        jobs.project_id,
                        jobs.job_id,
                        jobs.creation_time,
                        -- What follows `$` or `@` is a partition or a point in time.
                        coalesce(
                            lower(
                                concat(
                                    referenced.project_id,
                                    '.',
                                    referenced.dataset_id,
                                    '.',
                                    regexp_extract(referenced.table_id, '^[^$@]*')
                                )
                            ),
                            '{{ ca_unknown_relation() }}'
                        ),
                        case
                            when jobs.job_type = 'COPY'
                            then {{ ca_text_part(destination, "'$'", 1) }}
                        end
                    from {{ view }} as jobs
                    left join unnest(jobs.referenced_tables) as referenced
                    where
                        {{ ca_during_days(pending.days, "creation_time") }}
                        and coalesce(jobs.statement_type, '') != 'SCRIPT'
                        -- An extract or a copy does not say what it has read.
                        and (
                            referenced.table_id is not null or jobs.job_type in ('EXTRACT', 'COPY')
                        )
                {% endfor %}
            {% endfor %}
        ),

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
        project_id as query_scope,
        job_id as query_id,
        creation_time as read_at,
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
