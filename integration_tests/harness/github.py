"""Runs the steps of action.yml as a runner would, against a mock of GitHub's API on loopback."""

import json
import re
import subprocess
import sys
import sysconfig
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import yaml

from harness import REPOSITORY
from harness.dbt_process import clean_environment

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())
TOKEN, BOT, SHOP = "dummy-token", "github-actions[bot]", "acme/shop"
COMMENTS = f"/repos/{SHOP}/issues/12/comments"
# pip downloads nothing: the build backend and the dependencies come from this environment. It reads
# PIP_NO_BUILD_ISOLATION as whether to isolate.
OFFLINE = {
    "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
    "PYTHONPATH": sysconfig.get_path("purelib"),
    "PIP_NO_INDEX": "1",
    "PIP_NO_BUILD_ISOLATION": "0",
    "NO_PROXY": "127.0.0.1",
}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
        self.server.requests.append((self.command, self.path))
        status, answer = self.answer(urlsplit(self.path), sent)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def answer(self, url, sent):
        comments = self.server.comments
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}
        if url.path == "/graphql":
            return 200, {"data": {"viewer": {"login": BOT}}}
        if (self.command, url.path) == ("GET", COMMENTS):
            query = {name: int(values[0]) for name, values in parse_qs(url.query).items()}
            size = min(query.get("per_page", 30), 100)
            return 200, comments[size * (query.get("page", 1) - 1) :][:size]
        if self.server.is_read_only:
            return 403, {"message": "Resource not accessible by integration"}
        if len(sent["body"]) > 65_536:
            return 422, {"message": "Body is too long"}
        if (self.command, url.path) == ("POST", COMMENTS):
            comments.append({"id": len(comments), "user": {"login": BOT}} | sent)
            return 201, comments[-1]
        edited = re.fullmatch(rf"/repos/{SHOP}/issues/comments/(\d+)", url.path)
        if self.command == "PATCH" and edited:
            comments[int(edited[1])] |= sent
            return 200, comments[int(edited[1])]
        return 404, {"message": "Not Found"}

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_):
        pass


@contextmanager
def mock_github():
    """A comment's id is its place in `comments`."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.comments, server.requests, server.is_read_only = [], [], False
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def pull_request_event(head=SHOP, title="Tune orders", branch="tune"):
    head = {"ref": branch, "repo": head and {"full_name": head}}
    return {"pull_request": {"number": 12, "title": title, "head": head}}


def evaluate(text, context):
    """The two kinds of expression that action.yml has: a name, and a name compared with a text."""
    expression = re.fullmatch(r"\$\{\{ (\S+)(?: ([=!])= '(.*)')? }}", text)
    if not expression:
        return text
    name, operator, other = expression.groups()
    return (context[name].lower() == other) == (operator == "=") if operator else context[name]


class Runner:
    """A step's success is remembered if it has an id, so the command is installed only once."""

    def __init__(self, temp):
        self.temp, self.outcomes = temp, {}

    def run(self, github, workspace, inputs, event=None, env=None):
        context = {"github.token": TOKEN}
        for name, declared in ACTION["inputs"].items():
            default = evaluate(declared.get("default", ""), context)
            context[f"inputs.{name}"] = inputs.get(name, default)
        assert set(inputs) <= set(ACTION["inputs"])

        summary, event_path = self.temp / "summary.md", self.temp / "event.json"
        summary.write_text("")
        event_path.write_text(json.dumps(pull_request_event() if event is None else event))
        variables = {
            "RUNNER_TEMP": str(self.temp),
            "GITHUB_ACTION_PATH": str(REPOSITORY),
            "GITHUB_WORKSPACE": str(workspace),
            "GITHUB_STEP_SUMMARY": str(summary),
            "GITHUB_EVENT_PATH": str(event_path),
            "GITHUB_EVENT_NAME": "pull_request",
            "GITHUB_REPOSITORY": SHOP,
            "GITHUB_API_URL": github.url,
            "GITHUB_GRAPHQL_URL": f"{github.url}/graphql",
        }
        variables = clean_environment(OFFLINE | variables | (env or {}))

        log, exit_code = "", 0
        for step in ACTION["runs"]["steps"]:
            outcome = f"steps.{step['id']}.outcome" if "id" in step else None
            is_due = not exit_code and evaluate(step.get("if", "true"), context | self.outcomes)
            if not is_due or self.outcomes.get(outcome) == "success":
                continue
            own = {name: evaluate(text, context) for name, text in step.get("env", {}).items()}
            done = subprocess.run(
                [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
                cwd=workspace,
                env=variables | own,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            log += done.stdout
            if outcome:
                self.outcomes[outcome] = "failure" if done.returncode else "success"
            if not evaluate(step.get("continue-on-error", ""), context):
                exit_code = done.returncode
        return SimpleNamespace(exit_code=exit_code, log=log, summary=summary.read_text())
