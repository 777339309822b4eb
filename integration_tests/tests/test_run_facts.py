"""What the payload says of the run: its orchestrator's facts, and its selector."""

import json

import pytest

pytestmark = pytest.mark.engines("duckdb")

GITHUB = {
    "GITHUB_RUN_ID": "77",
    "GITHUB_WORKFLOW": "Nightly",
    "GITHUB_JOB": "build",
    "GITHUB_EVENT_NAME": "schedule",
    "GITHUB_SHA": "abc123",
    "GITHUB_SERVER_URL": "https://git.example.com",
    "GITHUB_REPOSITORY": "shop/dbt",
}
# {name: (its variables, the job, trigger, commit and URL)}
ORCHESTRATORS = {
    "dbt Cloud": (
        {
            "DBT_CLOUD_JOB_ID": "5",
            "DBT_CLOUD_RUN_REASON_CATEGORY": "scheduled",
            "DBT_CLOUD_GIT_SHA": "abc123",
            "DBT_CLOUD_ACCOUNT_ID": "1",
            "DBT_CLOUD_PROJECT_ID": "2",
            "DBT_CLOUD_RUN_ID": "3",
        },
        ["5", "scheduled", "abc123", "https://cloud.getdbt.com/deploy/1/projects/2/runs/3"],
    ),
    "GitHub Actions": (
        GITHUB,
        ["Nightly/build", "schedule", "abc123", "https://git.example.com/shop/dbt/actions/runs/77"],
    ),
    "GitLab CI": (
        {
            "GITLAB_CI": "true",
            "CI_JOB_NAME": "nightly",
            "CI_PIPELINE_SOURCE": "schedule",
            "CI_COMMIT_SHA": "abc123",
            "CI_JOB_URL": "https://git.example.com/-/jobs/9",
        },
        ["nightly", "schedule", "abc123", "https://git.example.com/-/jobs/9"],
    ),
    "Airflow": (
        {
            "AIRFLOW_CTX_DAG_ID": "shop",
            "AIRFLOW_CTX_TASK_ID": "build",
            "AIRFLOW_CTX_DAG_RUN_ID": "manual__01:00",
            "AIRFLOW__API__BASE_URL": "https://air.example.com/",
        },
        ["shop/build", "manual", None, "https://air.example.com/dags/shop/runs/manual__01%3A00"],
    ),
    "Databricks": (
        {
            "DBT_DATABRICKS_HTTP_SESSION_HEADERS": json.dumps(
                {
                    "X-Databricks-Dbsql-Job-Id": "41",
                    "X-Databricks-Dbsql-Attribution-Flags": {"dbsqlTriggerExecutionType": "manual"},
                }
            )
        },
        ["41", "manual", None, None],
    ),
    "overridden": (
        GITHUB | {"DBT_COST_TAGS": "job=mine,run_url=https://example.com/?a=1,git_sha=def"},
        ["mine", "schedule", "def", "https://example.com/"],
    ),
}
URL = "https://admin:hunter2@example.com"
AIRFLOW = {"AIRFLOW_CTX_DAG_ID": "shop", "AIRFLOW_CTX_DAG_RUN_ID": "1"}
# {a source of links: (its variables, the URL of the run)}
LINKS = {
    "Airflow 2": (AIRFLOW | {"AIRFLOW__WEBSERVER__BASE_URL": URL}, "/dags/shop/grid?dag_run_id=1"),
    "Airflow 3": (
        AIRFLOW | {"AIRFLOW__API__BASE_URL": f"{URL}/?token=hunter2"},
        "/dags/shop/runs/1",
    ),
    "GitHub Actions": (GITHUB | {"GITHUB_SERVER_URL": URL}, "/shop/dbt/actions/runs/77"),
    "GitLab CI": ({"GITLAB_CI": "true", "CI_JOB_URL": f"{URL}/9?job_token=hunter2"}, "/9"),
    "dbt Cloud": (
        ORCHESTRATORS["dbt Cloud"][0] | {"DBT_COST_CLOUD_HOST": URL},
        "/deploy/1/projects/2/runs/3",
    ),
    "DBT_COST_TAGS": ({"DBT_COST_TAGS": f"run_url={URL}/9"}, "/9"),
}
AZURE = "SYSTEM_PULLREQUEST_PULLREQUEST"
# (the variables of a CI system, the pull request that is sent)
PULL_REQUESTS = [
    ({"GITHUB_REF": "refs/pull/12/merge"}, "12"),
    ({"GITHUB_REF": "refs/heads/refs/pull/12/merge", "BUILDKITE_PULL_REQUEST": "false"}, None),
    ({"CI_MERGE_REQUEST_IID": "12", "CI_MERGE_REQUEST_ID": "9000"}, "12"),
    ({"DBT_CLOUD_PR_ID": "12"}, "12"),
    ({AZURE + "NUMBER": "12", AZURE + "ID": "9000"}, "12"),
    ({AZURE + "NUMBER": "$(System.PullRequest.PullRequestNumber)", AZURE + "ID": "12"}, "12"),
    ({"BITBUCKET_PR_ID": "12"}, "12"),
    ({"CIRCLE_PULL_REQUEST": "https://github.com/shop/2024/pull/12"}, "12"),
    ({"BUILDKITE_PULL_REQUEST": "12"}, "12"),
    ({"BUILDKITE_PULL_REQUEST": "12", "DBT_COST_TAGS": "pull_request=PR-7"}, "PR-7"),
]
SELECTORS = {
    "dbt build": None,
    "dbt build -s tag:daily orders+ --threads 4": "tag:daily orders+",
    "dbt --warn-error build --select=a,b --exclude c d -t prod": "a,b --exclude c d",
    "dbt build --selector nightly": "selector:nightly",
    "dbt build -s a -s b": "a b",
    "dbt build -s orders --vars {token: secret}": "orders",
    "dbt build --vars {note: x -s secret}": None,
    "dbt build -s orders --vars={note: x --select secret}": None,
    "dbt scheduler.py -s secret": None,
    "dbt -s secret": None,
    "dbt --job build -s secret": None,
    "dbt tasks build shop -s secret": None,
    "dbt build shop -s secret": None,
    "dbt --log-format json --no-partial-parse build -s orders": "orders",
}


@pytest.fixture(scope="module")
def project(new_project):
    model = f"{{{{ config(meta={{'cost_tag_docs': '{URL}/wiki'}}) }}}} select 1"
    return new_project({"models/orders.sql": model}, models=False)


@pytest.mark.parametrize("name", ORCHESTRATORS)
def test_the_job_comes_from_the_orchestrator(project, name):
    env, expected = ORCHESTRATORS[name]
    payload = json.loads(project.render("cost_attribution.query_comment(none)", env=env))
    assert [payload.get(key) for key in ("job", "trigger", "git_sha", "run_url")] == expected


@pytest.mark.parametrize("name", LINKS)
def test_no_url_keeps_its_credentials(project, name):
    env, path = LINKS[name]
    node, extra = "graph.nodes['model.shop.orders']", {"ticket": f"see {URL}/1"}
    comment = project.render(f"cost_attribution.query_comment({node}, {extra!r})", env=env)
    assert "hunter2" not in comment
    assert [json.loads(comment)[key] for key in ("run_url", "docs", "ticket")] == [
        f"https://example.com{path}",
        "https://example.com/wiki",
        "see https://example.com/1",
    ]


@pytest.mark.parametrize(("env", "expected"), PULL_REQUESTS)
def test_the_pull_request_comes_from_ci(project, env, expected):
    payload = json.loads(project.render("cost_attribution.query_comment(none)", env=env))
    assert payload.get("pull_request") == expected


def test_a_comments_own_field_named_pull_request_is_kept(project):
    call = "cost_attribution.query_comment(none, {'pull_request': 'PR-7'})"
    assert json.loads(project.render(call, env={"DBT_CLOUD_PR_ID": "12"}))["pull_request"] == "PR-7"


def test_the_selector_is_left_out_when_the_command_line_is_ambiguous(project):
    calls = (f"cost_attribution.ca_command_selector({line!r}, 'build')" for line in SELECTORS)
    assert dict(zip(SELECTORS, project.render(f"[{', '.join(calls)}]"), strict=True)) == SELECTORS
