-- Queries counted by the days on which they start and end. An export can be loaded again with
-- any column changed, so all of them are in the checksum.
{% if ca_stages("duckdb") %}
    {% set window = ca_recount_window() %}

    with
        queries as (
            select
                epoch_ms(started_at) as started_ms,
                epoch_ms(ended_at) as ended_ms,
                hash({{ ca_duckdb_tables().queries.types | join(", ") }})
                % 1000003 {{ "+ coalesce(read_fingerprint, 0)" if window.tables.reads }}
                as fingerprint
            from {{ ca_duckdb_source("queries") }}
            {% if window.tables.reads %}
                left join
                    (
                        select query_id, sum(hash(relation_name) % 1000003) as read_fingerprint
                        from {{ ca_duckdb_source("reads") }}
                        group by query_id
                    ) using (query_id)
            {% endif %}
            where
                ended_at >= {{ ca_instant_literal(ca_hours_ms(24 * window.days[0]["first"])) }}
                and ended_at >= started_at
        )

    select
        min(started_ms) as first_started_ms,
        max(ended_ms) as last_ended_ms,
        count(*) as row_count,
        sum(fingerprint) as checksum
    from queries
    group by {{ ca_day_number("started_ms") }}, {{ ca_day_number("ended_ms") }}
{% endif %}
