-- Jobs counted by the days on which they start and end, without reading their text or labels.
{% if ca_stages("bigquery") %}
    {% set window = ca_recount_window() %}

    with
        jobs as (
            {% for view in ca_bigquery_locations("jobs") + ca_bigquery_locations("jobs_by_organization") %}
                {{ "union all" if not loop.first }}
                select
                    {{ ca_to_epoch_ms("creation_time") }} as started_ms,
                    {{ ca_to_epoch_ms(ca_bigquery_job_end()) }} as ended_ms,
                    mod(
                        coalesce(total_bytes_billed, 1) + coalesce(total_slot_ms, 1)
                        {% if ca_setting("sources").get("jobs") and view in ca_bigquery_locations("jobs") %}
                            + coalesce(array_length(labels), 0)
                            + {{ ca_text_checksum("jobs", "query") }}
                        {% endif %},
                        1000003
                    ) as fingerprint
                from {{ view }}
                where
                    {{ ca_near_days(window.days, "creation_time") }}
                    and {{ ca_ran_on_days(window.days, "creation_time", ca_bigquery_job_end()) }}
            {% endfor %}
        )

    select
        min(started_ms) as first_started_ms,
        max(ended_ms) as last_ended_ms,
        count(*) as row_count,
        sum(fingerprint) as checksum
    from jobs
    where ended_ms is not null
    group by {{ ca_day_number("started_ms") }}, {{ ca_day_number("ended_ms") }}
{% endif %}
