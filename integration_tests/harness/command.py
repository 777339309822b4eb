"""Runs `cost-attribution` in this process, and the real dbt in a fork, which saves its imports."""

import contextlib
import io
import json
import os
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from cost_attribution import cli
from cost_attribution.dbt import Dbt, route_output
from harness.dbt_process import clean_environment, run_dbt


@dataclass
class Result:
    exit_code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        assert self.stdout, self.stderr
        return json.loads(self.stdout)


def forked_dbt(arguments, env, pages=None):
    outcome = run_dbt(arguments, Path.cwd(), env)
    return outcome.exit_code, route_output(io.StringIO(outcome.output), pages)


@contextlib.contextmanager
def inside(project, env=None, clock=None):
    """Work in a `harness.project.Project`, and yield the command's handle on it."""
    with (
        mock.patch.dict(os.environ, clean_environment(project.prepare(env, clock)), clear=True),
        mock.patch("cost_attribution.dbt.execute", forked_dbt),
        contextlib.chdir(project.directory),
    ):
        yield Dbt(project.directory)


def run_command(project, *arguments, env=None, clock=None):
    stdout, stderr = io.StringIO(), io.StringIO()
    with (
        inside(project, env, clock),
        contextlib.redirect_stdout(stdout),
        contextlib.redirect_stderr(stderr),
    ):
        exit_code = cli.main([str(argument) for argument in arguments])
    return Result(exit_code, stdout.getvalue(), stderr.getvalue())
