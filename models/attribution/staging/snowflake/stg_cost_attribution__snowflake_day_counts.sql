-- The rows of each feed, counted by the days on which they start and end.
{% if ca_stages("snowflake") %}
    {% set window = ca_recount_window() %}
    {% set tables = window.tables %}
    {% set text_lengths = "coalesce(length(query_tag), 0) + " ~ ca_text_checksum("query_history", "query_text") %}
    {% set feeds = [
    (tables.query_history, "start_time", "end_time", "(" ~ text_lengths ~ ") / 1000"),
    (tables.query_attribution_history, "start_time", "end_time", "credits_attributed_compute"),
    (tables.query_metering_history, "query_start_time", "query_end_time", "credits_used_compute"),
    (tables.dynamic_table_refresh_history, "refresh_start_time", "refresh_end_time", "0"),
    (tables.access_history, "query_start_time", "query_start_time", "0"),
] %}

    with
        feeds as (
            {% for table, started_at, ended_at, credits in feeds if table %}
                {{ "union all" if not loop.first }}
                select
                    {{ ca_to_epoch_ms(ca_snowflake_utc(started_at)) }} as started_ms,
                    {{ ca_to_epoch_ms(ca_snowflake_utc(ended_at)) }} as ended_ms,
                    {{ ca_to_nanos(credits) }} as fingerprint
                from {{ table }}
                where
                    {{ ca_ran_on_days(window.days, started_at, ended_at) }}
                    and {{ ended_at }} >= {{ started_at }}
            {% endfor %}
        )

    select
        min(started_ms) as first_started_ms,
        max(ended_ms) as last_ended_ms,
        count(*) as row_count,
        sum(fingerprint) as checksum
    from feeds
    group by {{ ca_day_number("started_ms") }}, {{ ca_day_number("ended_ms") }}
{% endif %}
