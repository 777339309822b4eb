-- One row per query and relation that it read, on the days whose reads are not archived yet.
-- A day counts as done only once its queries are archived, so this is compiled after them.
-- depends_on: {{ ref("cost_attribution__archive_queries") }}
{% if ca_stages("snowflake") %}
    {% set pending = ca_pending_read_days(ref("cost_attribution__archive_days")) %}

    select
        '' as query_scope,
        query_id,
        accessed_at as read_at,
        read_relation as relation_key,
        is_direct,
        tool,
        {{ pending.revision }} as revision
    from {{ ref("int_cost_attribution__accesses") }}
    where {{ ca_on_days(pending.days, ca_utc_date("accessed_at")) }}
{% endif %}
