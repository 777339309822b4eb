"""The builds in the run_results.json of dbt 1 or dbt 2."""

import math
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from cost_attribution.artifacts import Node, read_artifact, value_at
from cost_attribution.errors import UserError
from cost_attribution.planning import Plan, materialization
from cost_attribution.pull_request.measures import MEASURES, SECONDS

BUILDING_COMMANDS = ("build", "run", "seed", "snapshot", "retry")
# A test that fails has run its query.
FINISHED = ("success", "pass", "warn", "fail")
INCREMENTAL = ("incremental", "snapshot")
COMMENTS = re.compile(r"--[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
ADDS_ROWS = re.compile(r"(?i)\b(?:merge\s+into|insert\s+(?:into|overwrite))\b")
# What --empty puts in the place of a ref.
EMPTY_REF = re.compile(r"\(select \* from [^()\n]+ (?:where false )?limit 0\)")


class UnknownError(Exception):
    """A node's change of cost cannot be measured. The message says why."""


@dataclass(frozen=True)
class Build:
    amount: float
    # Whether an incremental model or a snapshot was built from nothing.
    is_whole: bool
    rows: float | None


@dataclass(frozen=True)
class RunResults:
    path: Path
    args: dict[str, Any]
    results: dict[str, dict[str, Any]]

    def require_nodes_of(self, plan: Plan) -> None:
        if self.results and not self.results.keys() & plan.after.keys():
            raise UserError(f"{self.path} has no node of this project. Is it another project's?")

    def build_of(self, node: Node, measure: str) -> Build:
        result = self.results.get(node["unique_id"])
        if result is None:
            raise UnknownError("CI did not build it")
        if result["status"] not in FINISHED:
            raise UnknownError(f"its status in CI is {result['status']}")
        # dbt 2 does not record its options.
        if self.args.get("empty") or ("empty" not in self.args and self.reads_no_rows(node)):
            raise UnknownError("--empty measures nothing")
        if value_at(node, "config.incremental_strategy") == "microbatch":
            raise UnknownError("CI and production build different batches")

        is_incremental = materialization(node) in INCREMENTAL
        is_whole = is_incremental and self.is_whole(node, result)
        if measure != SECONDS and is_incremental and not is_whole and stages_rows(node):
            raise UnknownError("dbt reports only the last of its queries")
        amount = seconds_of(result) if measure == SECONDS else response_of(result, measure)
        if amount is None:
            raise UnknownError(f"dbt did not report its {MEASURES[measure].name}")
        return Build(amount, is_whole, rows_of(result))

    def is_whole(self, node: Node, result: dict[str, Any]) -> bool:
        # Only BigQuery names the kind of query.
        code = value_at(result, "adapter_response.code")
        if code in ("CREATE TABLE", "MERGE", "INSERT"):
            return bool(code == "CREATE TABLE")
        if sql := self.sent_sql(node):
            return not ADDS_ROWS.search(sql)
        if materialization(node) == "incremental":
            if self.args.get("full_refresh") and value_at(node, "config.full_refresh") is not False:
                return True
            # `this` is as a rule read only under is_incremental().
            compiled, relation = result.get("compiled_code"), result.get("relation_name")
            if compiled and relation and re.search(r"\{\{-?\s*this\b", node["raw_code"]):
                return not re.search(rf"{re.escape(relation)}(?!\w)", compiled)
        raise UnknownError("without dbt's run folder, a full refresh cannot be recognized")

    def reads_no_rows(self, node: Node) -> bool:
        return bool(EMPTY_REF.search(self.sent_sql(node)))

    def sent_sql(self, node: Node) -> str:
        """The node's main query, which dbt writes beside run_results.json."""
        path = self.path.parent / "run" / node["package_name"] / node["original_file_path"]
        if path.is_dir():
            path /= f"{node['name']}.sql"
        text = path.read_text("utf-8", errors="replace") if path.is_file() else ""
        return COMMENTS.sub("", text)


def stages_rows(node: Node) -> bool:
    """Whether dbt-bigquery fills a temporary table before the query that it reports."""
    return bool(
        materialization(node) == "snapshot"
        or value_at(node, "config.on_schema_change") not in (None, "ignore")
        or value_at(node, "config.partition_by.copy_partitions")
    )


def seconds_of(result: dict[str, Any]) -> float | None:
    """`execution_time` includes compiling, so it is the second choice."""
    try:
        (timing,) = (step for step in result["timing"] if step["name"] == "execute")
        start, end = (datetime.fromisoformat(timing[key]) for key in ("started_at", "completed_at"))
        seconds = number((end - start).total_seconds())
    except (KeyError, TypeError, ValueError):
        seconds = None
    return seconds or number(result.get("execution_time"))


def response_of(result: dict[str, Any], measure: str) -> float | None:
    if value_at(result, "adapter_response.code") == "CREATE VIEW":
        # It uses no slots, which BigQuery may report as null.
        return 0
    fields = MEASURES[measure].response_fields
    amounts = (number(value_at(result, f"adapter_response.{field}")) for field in fields)
    return next((amount for amount in amounts if amount is not None), None)


def rows_of(result: dict[str, Any]) -> float | None:
    """An adapter that does not count a new table's rows gives 0, or 1 for its row of status."""
    fields = "rows_inserted", "rows_affected"
    rows = max(number(value_at(result, f"adapter_response.{field}")) or 0 for field in fields)
    return rows if rows > 1 else None


def number(value: object) -> float | None:
    return value if isinstance(value, int | float) and 0 <= value < math.inf else None


def read_run_results(path: Path, state: Path) -> RunResults:
    if path.is_dir():
        path /= "run_results.json"
    if not path.exists():
        raise UserError(f"There is no {path}. Run `dbt build` first, and name its results.")
    if path.parent == state:
        raise UserError(
            f"--state and --results are both in {state}, so they are of the same code. "
            "Keep production's manifest.json in a directory of its own."
        )
    artifact = read_artifact(path, "run-results")
    args, results = artifact.get("args"), artifact.get("results")
    if not (isinstance(args, dict) and isinstance(results, list) and all(map(is_result, results))):
        raise UserError(f"{path} lacks the `args` or the `results` that dbt writes.")
    if (command := args.get("which", "build")) not in BUILDING_COMMANDS:
        raise UserError(
            f"{path} is from `dbt {'docs generate' if command == 'generate' else command}`, which "
            "builds no model. Each dbt command replaces that file, so run this straight after "
            "`dbt build`, or give the later command another --target-path."
        )
    return RunResults(path, args, {result["unique_id"]: result for result in results})


def is_result(result: object) -> bool:
    return all(isinstance(value_at(result, key), str) for key in ("unique_id", "status"))
