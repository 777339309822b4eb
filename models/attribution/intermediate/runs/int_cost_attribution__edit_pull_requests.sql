-- One row per recent change of a node's code that CI built before it, with that pull request.
with
    builds as (select * from {{ ref("int_cost_attribution__edited_builds") }}),

    -- A revert brings back code that other pull requests built before it was replaced.
    edits as (
        select
            node_id,
            env_key,
            code_version,
            code_hash,
            invocation_id,
            started_ms,
            is_recent_edit,
            lag(replaced_ms) over (
                partition by node_id, env_key, code_hash order by code_version
            ) as last_replaced_ms
        from
            (
                select
                    *,
                    lead(started_ms) over (
                        partition by node_id, env_key order by code_version
                    ) as replaced_ms
                from builds
                where coalesce(code_hash != previous_code_hash, true)
            ) as first_builds
    ),

    -- Later pull requests build the same code too, as a child of what they edit.
    ci_builds as (
        select
            edits.node_id,
            edits.env_key,
            edits.code_version,
            builds.pull_request,
            builds.triggered_by,
            builds.run_url,
            row_number() over (
                partition by edits.node_id, edits.env_key, edits.code_version
                order by
                    case when builds.invocation_id = edits.invocation_id then 0 else 1 end,
                    builds.started_ms,
                    builds.invocation_id
            ) as preference
        from edits
        inner join builds on edits.node_id = builds.node_id and edits.code_hash = builds.code_hash
        where
            edits.is_recent_edit
            and builds.pull_request is not null
            and builds.started_ms between coalesce(edits.last_replaced_ms, 0) and edits.started_ms
    )

select
    node_id,
    env_key,
    code_version,
    pull_request,
    -- Only on GitHub and GitLab does the link to a pull request's run name its repository.
    case
        {% for trigger, run_path, pull_request_path in [
            ("pull_request%", "/actions/runs/", "/pull/"), ("merge_request_event", "/-/jobs/", "/-/merge_requests/"),
        ] %}
            when triggered_by like '{{ trigger }}' and run_url like 'http%{{ run_path }}%'
            then
                concat(
                    {{ ca_text_part("run_url", "'" ~ run_path ~ "'", 1) }},
                    '{{ pull_request_path }}',
                    pull_request
                )
        {% endfor %}
    end as pull_request_url
from ci_builds
where preference = 1
