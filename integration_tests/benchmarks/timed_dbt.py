"""Runs dbt with a stopwatch on DuckDB's statements and on tagging.

The stopwatch reads CPU time, so other work on the machine barely moves the figures.
"""

import json
import resource
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from functools import wraps
from pathlib import Path

from harness.dbt_process import clean_environment

REPORT = "timing.json"


@dataclass
class Timing:
    """CPU seconds, and the most memory that the process held."""

    sql_by_model: dict[str, float]
    tagging: float
    process: float
    peak_gb: float

    @property
    def sql(self):
        return sum(self.sql_by_model.values())


def timed_dbt(project, *arguments, env=None):
    env = clean_environment(project.prepare() if env is None else env)
    env["PYTHONPATH"] = str(Path(__file__).parents[1])
    command = [sys.executable, "-m", __name__, *arguments]
    done = subprocess.run(command, cwd=project.directory, env=env, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout[-4000:] + done.stderr[-4000:])
    return Timing(**json.loads((project.directory / REPORT).read_text()))


def stopwatch(owner, method, clock, label):
    """Seconds by `label` of the instance. A call with no label is not timed."""
    seconds, original = Counter(), getattr(owner, method)

    @wraps(original)
    def timed(instance, *arguments, **options):
        if (name := label(instance)) is None:
            return original(instance, *arguments, **options)
        start = clock()
        try:
            return original(instance, *arguments, **options)
        finally:
            seconds[name] += clock() - start

    setattr(owner, method, timed)
    return seconds


def main():

    from dbt.adapters.base.query_headers import MacroQueryStringSetter
    from dbt.adapters.duckdb.environments.local import DuckDBCursorWrapper
    from dbt.cli.main import cli
    from dbt.clients.jinja import MacroGenerator
    from dbt_common.events.contextvars import get_node_info

    def model(_):
        return get_node_info().get("node_name", "")

    def query_tag_macro(generator):
        return "" if generator.macro.name == "ca_query_tag_literal" else None

    sql = stopwatch(DuckDBCursorWrapper, "execute", time.process_time, model)
    comment = stopwatch(MacroQueryStringSetter, "set", time.thread_time, lambda _: "")
    query_tag = stopwatch(MacroGenerator, "__call__", time.thread_time, query_tag_macro)
    try:
        cli()
    finally:
        # macOS counts bytes, and Linux kibibytes.
        unit = 1 if sys.platform == "darwin" else 1024
        peak_gb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
        timing = Timing(sql, comment.total() + query_tag.total(), time.process_time(), peak_gb)
        Path(REPORT).write_text(json.dumps(vars(timing)))


if __name__ == "__main__":
    main()
