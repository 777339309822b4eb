"""Each command that reads the marts, once on each warehouse."""

import functools
import re
import shutil

import pytest

from cost_attribution import estimates
from cost_attribution.pull_request import history
from cost_attribution.queries import ask
from harness.command import inside, run_command
from histories.story import SECOND_NIGHT

pytestmark = pytest.mark.engines("snowflake", "bigquery", "databricks")

# A number with a fraction, and no part of an IP address.
AMOUNT = re.compile(r"(?<![\d.])-?\d[\d,]*\.\d+(?!\.?\d)")


@functools.cache
def answer(story, command):
    """What the command prints, or the file that it writes."""
    project, words = story.project, command.split()
    if "--state" in words:
        shutil.copytree(project.directory / "target", project.directory / "state")
        project.write({"models/finance/revenue.sql": "select 'changed' as id"})
    result = run_command(project, *words, clock=SECOND_NIGHT)
    project.engine.check_statements()
    assert result.exit_code == (1 if words[0] == "alerts" else 0), result.stderr
    text = (project.directory / words[-1]).read_text("utf-8") if "-o" in words else result.stdout
    account = story.marts["cost_attribution__statements"][0]["account"]
    return story.without_own_names(text.replace(f",{account},", ",account,"))


@pytest.mark.parametrize(
    "command",
    [
        "alerts --since 2026-03-01",
        "explain board",
        "export statement --month 2026-03 -o statement.csv",
        "plan --state state",
    ],
)
def test_the_answer_is_that_of_duckdb(story, on_duckdb, command):
    assert AMOUNT.search(answer(on_duckdb, command))
    assert answer(story, command) == answer(on_duckdb, command)


@pytest.mark.parametrize(
    "command",
    [
        "savings",
        "explain Revenue",
        "export focus --month 2026-03 -o focus.csv",
        "report -o report.html",
        "report --team finance -o finance.html",
    ],
)
def test_an_answer_in_the_warehouses_own_words_has_duckdbs_amounts(story, on_duckdb, command):
    amounts, expected = (
        sorted(float(text.replace(",", "")) for text in AMOUNT.findall(answer(told, command)))
        for told in (story, on_duckdb)
    )
    assert amounts == expected != []


def test_plan_learns_the_paces_and_teams_that_it_does_on_duckdb(story, on_duckdb):
    def learned(told):
        queries, given = (*estimates.QUERIES, *history.QUERIES), {"env": "prod", **history.GIVEN}
        with inside(told.project, clock=SECOND_NIGHT) as dbt:
            rows = ask(dbt, queries, given)["usual_builds"]
        told.project.engine.check_statements()
        own = (r for r in rows if r["is_production"] and r["node_id"] == "model.shop.revenue")
        return {(r["is_whole"], r["team"], round(r["runs_per_month"])) for r in own}

    assert learned(story) == learned(on_duckdb) != set()
