-- One row per finished job, with its own and its script's comment and labels parsed. A script
-- repeats the totals of its children, so they stand for it.
{% if ca_stages("bigquery") %}
    {% set label_override = ', "[A-Z][A-Z0-9_-]*": "[a-z0-9_-]*"' %}

    with
        jobs as (
            select
                *,
                coalesce(parent_job_id, job_id) as root_job_id,
                coalesce(statement_type = 'SCRIPT', false) as is_script
            from {{ ref("stg_cost_attribution__bigquery_jobs") }}
        ),

        jobs_with_script as (
            select
                *,
                {% for column in ["dbt_comment", "label_text", "sender"] %}
                    max(case when parent_job_id is null then {{ column }} end) over (
                        partition by project_id, root_job_id
                    ) as root_{{ column }},
                {% endfor %}
                max(case when parent_job_id is not null then error_reason end) over (
                    partition by project_id, root_job_id
                ) as child_error_reason
            from jobs
        )

    select
        *,
        -- The upper-case keys in our comment are there only to become labels.
        {{ ca_parse_object(ca_replace_matches("coalesce(dbt_comment, root_dbt_comment)", label_override, "''")) }}
        as comment_object,
        {{ ca_parse_object("label_text") }} as own_labels,
        {{ ca_parse_object("root_label_text") }} as root_labels,
        -- The free pool for loads is named default-pipeline, with no project.
        regexp_extract(reservation_id, '^(.+):') as admin_project,
        case
            -- Results and temporary tables go to hidden datasets.
            when not regexp_contains(destination_dataset, '^_(script)?[0-9a-f]{32,}$')
            then
                concat(
                    destination_project,
                    '.',
                    destination_dataset,
                    '.',
                    {{ ca_text_part("destination_name", "'$'", 1) }}
                )
        end as target_relation
    from jobs_with_script
    where
        end_time is not null
        -- A script that failed between its queries stays, at no cost, to record its failure.
        and (
            not is_script
            or (error_reason is not null and child_error_reason is null and ends_on_pending_day)
        )
{% endif %}
