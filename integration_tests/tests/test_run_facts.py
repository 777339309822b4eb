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
        ["mine", "schedule", "def", "https://example.com/?a=1"],
    ),
}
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
}


@pytest.fixture(scope="module")
def project(new_project):
    return new_project()


@pytest.mark.parametrize("name", ORCHESTRATORS)
def test_the_job_comes_from_the_orchestrator(project, name):
    env, expected = ORCHESTRATORS[name]
    payload = json.loads(project.render("cost_attribution.query_comment(none)", env=env))
    assert [payload.get(key) for key in ("job", "trigger", "git_sha", "run_url")] == expected


def test_the_selector_is_left_out_when_the_command_line_is_ambiguous(project):
    calls = (f"cost_attribution.ca_command_selector({line!r}, 'build')" for line in SELECTORS)
    assert dict(zip(SELECTORS, project.render(f"[{', '.join(calls)}]"), strict=True)) == SELECTORS
