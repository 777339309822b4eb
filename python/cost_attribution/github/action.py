"""Runs `check` and `plan`, writes the job's summary and the comment, and only then fails."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path
from urllib.error import HTTPError

from cost_attribution.errors import EXIT_COULD_NOT_RUN, EXIT_OK, EXIT_PROBLEMS
from cost_attribution.finding_formats import escaped
from cost_attribution.github.comments import PullRequest

# These inputs are the command's options of the same names.
DBT_INPUTS = ("project-dir", "profiles-dir", "target", "vars")
PLAN_INPUTS = ("state", "results", "max-increase", "max-cost", "attribution-target", "env")
# The comment never repeats an error. It can hold a secret, which GitHub masks only in the log.
NOTES = {
    ("check", EXIT_PROBLEMS): "The job fails, because the cost tags have an error.",
    ("check", EXIT_COULD_NOT_RUN): "The cost tags could not be checked.",
    ("plan", EXIT_COULD_NOT_RUN): "The cost of this change could not be checked.",
}


@dataclass(frozen=True)
class Outcome:
    command: str
    exit_code: int
    output: str


def main() -> int:
    # The pull request's own Jinja can read any variable that dbt is given.
    token = os.environ.pop(variable_of("github-token"), "")
    check = run("check", "github", DBT_INPUTS)
    print(check.output, end="")
    plan = run("plan", "markdown", DBT_INPUTS + PLAN_INPUTS)

    text = "".join(map(note_on, [check, plan])) + plan.output
    exit_codes = {check.exit_code, plan.exit_code, publish(text, token)}
    if EXIT_PROBLEMS in exit_codes:
        return EXIT_PROBLEMS
    if EXIT_COULD_NOT_RUN in exit_codes and given("fail-on-error").lower() == "true":
        return EXIT_COULD_NOT_RUN
    return EXIT_OK


def variable_of(name: str) -> str:
    return "INPUT_" + name.upper().replace("-", "_")


def given(name: str) -> str:
    return os.environ.get(variable_of(name), "").strip()


def run(command: str, output_format: str, inputs: tuple[str, ...]) -> Outcome:
    options = [f"--{name}={given(name)}" for name in inputs if given(name)]
    # -P keeps the repository's own Python files from being imported.
    program = [sys.executable, "-P", "-X", "utf8", "-m", "cost_attribution"]
    done = subprocess.run(
        [*program, command, f"--format={output_format}", *options],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    # Python also exits with 1 when it crashes, but then the command has printed no answer.
    has_answer = done.returncode in (EXIT_OK, EXIT_PROBLEMS) and done.stdout
    exit_code = done.returncode if has_answer else EXIT_COULD_NOT_RUN
    if done.stderr.strip():
        annotate("error" if exit_code == EXIT_PROBLEMS else "warning", done.stderr.strip())
    return Outcome(command, exit_code, done.stdout)


def note_on(outcome: Outcome) -> str:
    note = NOTES.get((outcome.command, outcome.exit_code))
    return f"**{note}** The job's log says more.\n\n" if note else ""


def publish(text: str, token: str) -> int:
    try:
        with Path(os.environ["GITHUB_STEP_SUMMARY"]).open("a", encoding="utf-8") as summary:
            summary.write(text)
        if pull_request := writable_pull_request(token):
            pull_request.keep_comment(marker(), text)
        else:
            print("Only the summary is written: this is no pull request, or it is from a fork.")
    # Whatever goes wrong here must not hide the verdict, or fail a job that did not ask for it.
    except Exception as error:
        is_refused = isinstance(error, HTTPError) and error.code == HTTPStatus.FORBIDDEN
        advice = " Give the job the permission `pull-requests: write`." if is_refused else ""
        annotate("warning", f"The comment was not written ({error}).{advice}")
        return EXIT_COULD_NOT_RUN
    return EXIT_OK


def writable_pull_request(token: str) -> PullRequest | None:
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes())
    if "pull_request" not in event:
        return None
    repository = os.environ["GITHUB_REPOSITORY"]
    is_fork = (event["pull_request"]["head"]["repo"] or {}).get("full_name") != repository
    # A fork's token can write only on that event.
    if is_fork and os.environ["GITHUB_EVENT_NAME"] != "pull_request_target":
        return None
    return PullRequest(
        repository_url=f"{os.environ['GITHUB_API_URL']}/repos/{repository}",
        graphql_url=os.environ["GITHUB_GRAPHQL_URL"],
        number=event["pull_request"]["number"],
        token=token,
    )


def marker() -> str:
    """Each project of a repository has a comment of its own."""
    project = sha256(Path(given("project-dir")).as_posix().encode()).hexdigest()[:12]
    return f"<!-- cost-attribution {project} -->"


def annotate(severity: str, message: str) -> None:
    print(f"::{severity} title=cost-attribution::{escaped(message)}")


if __name__ == "__main__":
    sys.exit(main())
