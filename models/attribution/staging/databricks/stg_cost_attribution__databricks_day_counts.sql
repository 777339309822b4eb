-- Queries on SQL warehouses, counted by the days on which they start and end.
{% if ca_stages("databricks") %}
    {% set window = ca_recount_window() %}

    with
        history as (
            select
                {{ ca_to_epoch_ms("start_time") }} as started_ms,
                {{ ca_to_epoch_ms("end_time") }} as ended_ms,
                coalesce(total_task_duration_ms, 0)
                + greatest(0, coalesce(size(query_tags), 0))
                + {{ ca_text_checksum("query_history", "statement_text") }} as fingerprint
            from {{ window.tables.query_history }}
            where
                {{ ca_ran_on_days(ca_widened_days(window.days), "start_time", "end_time") }}
                and end_time >= start_time
                and compute.warehouse_id is not null
                and {{ ca_is_billed_workspace("workspace_id") }}

            {% if window.tables.table_lineage %}
                union all

                select {{ ca_to_epoch_ms("event_time") }}, {{ ca_to_epoch_ms("event_time") }}, 0
                from {{ window.tables.table_lineage }}
                where
                    {{ ca_on_days(ca_widened_days(window.days, 1, 1), "event_date") }}
                    and {{ ca_during_days(window.days, "event_time") }}
            {% endif %}
        )

    select
        min(started_ms) as first_started_ms,
        max(ended_ms) as last_ended_ms,
        count(*) as row_count,
        sum(fingerprint) as checksum
    from history
    group by {{ ca_day_number("started_ms") }}, {{ ca_day_number("ended_ms") }}
{% endif %}
