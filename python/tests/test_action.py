"""action.yml's own steps. These jobs have no dbt project, and test_demo.py has one that does."""

import pytest

from cost_attribution.github.comments import PullRequest
from harness.github import ACTION, BOT, SHOP, TOKEN, Runner, mock_github, pull_request_event

STATE = {"state": "state"}
STRICT = STATE | {"fail-on-error": "true"}
NO_ANSWER = "The cost of this change could not be checked."


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    return Runner(tmp_path_factory.mktemp("runner"))


@pytest.fixture
def github():
    with mock_github() as server:
        yield server


def test_an_error_of_its_own_is_told_and_fails_the_job_only_if_asked(runner, github, tmp_path):
    job = runner.run(github, tmp_path, STATE)
    assert job.exit_code == 0, job.log
    assert "::warning title=cost-attribution::cost-attribution: There is no dbt_project" in job.log
    assert NO_ANSWER in job.summary
    assert runner.run(github, tmp_path, STRICT).exit_code == 2
    assert [comment["body"].partition("\n")[2] for comment in github.comments] == [job.summary]


def test_only_its_own_comment_is_updated_on_whichever_page(runner, github, tmp_path):
    runner.run(github, tmp_path, STATE)
    body = github.comments[0]["body"]
    marker = body.partition("\n")[0]
    earlier = [("reviewer", body), (None, body), (BOT, f"> {body}"), *[(BOT, "Tests pass")] * 200]
    github.comments[:] = [
        {"id": number, "user": login and {"login": login}, "body": text}
        for number, (login, text) in enumerate([*earlier, (BOT, f"{marker}\nAn old answer")])
    ]
    runner.run(github, tmp_path, STATE | {"project-dir": "./"})
    assert [comment["body"] for comment in github.comments] == [t for _, t in earlier] + [body]

    runner.run(github, tmp_path, STATE | {"project-dir": "another_project"})
    assert len(github.comments) == len(earlier) + 2


@pytest.mark.parametrize("event", [pull_request_event("fork/shop"), pull_request_event(None), {}])
def test_a_fork_or_a_push_gets_only_the_summary(runner, github, tmp_path, event):
    job = runner.run(github, tmp_path, STATE, event)
    assert (job.exit_code, github.requests) == (0, [])
    assert NO_ANSWER in job.summary
    assert "Only the summary is written" in job.log


def test_a_refusal_names_the_permission_and_leaves_the_summary(runner, github, tmp_path):
    github.is_read_only = True
    job = runner.run(github, tmp_path, STATE)
    assert (job.exit_code, github.comments) == (0, [])
    assert "403: Forbidden). Give the job the permission `pull-requests: write`." in job.log
    assert NO_ANSWER in job.summary
    assert TOKEN not in job.log


def test_no_text_of_the_pull_request_is_run(runner, github, tmp_path):
    assert [step for step in ACTION["runs"]["steps"] if "${{" in step["run"]] == []
    for module in "json", "venv", "cost_attribution":
        (tmp_path / f"{module}.py").write_text("open('ran', 'w')")
    text = "\"'; touch ran; $(touch ran) `touch ran`\n::error::forged"
    inputs = dict.fromkeys(["state", "results", "project-dir", "target", "vars"], text)
    job = runner.run(github, tmp_path, inputs, pull_request_event(title=text, branch=text))
    assert not (tmp_path / "ran").exists()
    assert "$(touch ran)" in job.log
    assert "\n::error::forged" not in job.log
    assert "touch" not in github.comments[0]["body"]


def test_a_failed_install_fails_the_job_only_if_asked(github, tmp_path):
    (tmp_path / "python3").write_text("#!/bin/sh\nexit 3\n")
    (tmp_path / "python3").chmod(0o755)
    env = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    jobs = [Runner(tmp_path).run(github, tmp_path, inputs, env=env) for inputs in (STATE, STRICT)]
    assert ([job.exit_code for job in jobs], github.requests) == ([0, 3], [])


def test_a_long_comment_is_cut_after_a_whole_line(github):
    rows = [f"| 注文_{number} | 😀 |" for number in range(9000)]
    pull_request = PullRequest(f"{github.url}/repos/{SHOP}", f"{github.url}/graphql", 12, TOKEN)
    pull_request.keep_comment("<!-- ours -->", "\n".join(rows))
    marker, note, _, *kept = github.comments[0]["body"].split("\n")
    assert (marker, "cut short" in note) == ("<!-- ours -->", True)
    assert kept == rows[: len(kept)]
    assert 60_000 < len(github.comments[0]["body"].encode()) <= 65_536
