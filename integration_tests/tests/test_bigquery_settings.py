"""Where the package looks on BigQuery, and the settings that it refuses."""

import pytest

pytestmark = pytest.mark.engines("bigquery")

FIRST_MODEL = "cost_attribution__archive_days"
READ = """[
    cost_attribution.ca_bigquery_locations('jobs'),
    cost_attribution.ca_bigquery_locations('reservations_timeline'),
]"""


@pytest.fixture(scope="module")
def project(new_project):
    profile = {"location": "europe-west2", "execution_project": "acme-runs"}
    return new_project(profile=profile, bigquery_admin_projects=[])


def test_the_profile_gives_the_region_and_the_project_that_runs_jobs(project):
    assert project.render(READ) == [
        ["`acme-runs`.`region-europe-west2`.INFORMATION_SCHEMA.JOBS"],
        [],
    ]


def test_settings_outrank_the_profile(new_project):
    project = new_project(
        bigquery_region="Region-EU",
        bigquery_projects=["one", "two"],
        bigquery_admin_projects=["example.com:slots"],
        sources={"jobs": "governance.usage.jobs"},
    )
    assert project.render(READ) == [
        ["governance.usage.jobs"],
        ["`example.com:slots`.`region-eu`.INFORMATION_SCHEMA.RESERVATIONS_TIMELINE"],
    ]


def test_each_bad_value_is_named(project):
    cases = {
        "ca_read_bigquery_region(['us', 'eu'], problems)": "is not one BigQuery location",
        "ca_read_project_ids('acme', problems)": "it must be a list",
        "ca_read_project_ids([123456], problems)": "'123456' is not a project's id",
        "ca_read_project_ids(['a`.b'], problems)": "is not a project's id",
        "ca_read_job_projects([], problems)": "only when cost_attribution_bigquery_organization",
    }
    calls = "".join(f"{{% do cost_attribution.{call} %}}" for call in cases)
    body = f"{{% set problems = [] %}}{calls}{{% do return(problems) %}}"
    project.write({"macros/problems.sql": f"{{% macro problems() %}}{body}{{% endmacro %}}"})
    for problem, expected in zip(project.render("problems()"), cases.values(), strict=True):
        assert expected in problem
