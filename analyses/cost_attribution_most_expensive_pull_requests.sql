-- Which pull requests cost most to build in CI in the last 30 days?
with
    answer as (
        select project_name, pull_request, count(*) as total_runs, round(sum(cost), 2) as total_cost
        from {{ ca_mart("runs") }}
        where {{ ca_in_last_30_days(ca_utc_date("started_at")) }} and pull_request is not null
        group by project_name, pull_request
    )

    {{ ca_printed_answer(["project_name", "pull_request"], ["total_runs", "total_cost"], "total_cost") }}
