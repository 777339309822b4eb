"""The comparison behind `plan --results`, on histories that are written out here.

Unless a test says otherwise, a node takes 120 s, at 0.005 a second, 30 times a month: 18.00.
"""

import json
import math
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

import pytest

from cost_attribution.errors import UserError
from cost_attribution.estimates import Estimates
from cost_attribution.findings import Finding
from cost_attribution.plan_formats import as_markdown as plan_as_markdown
from cost_attribution.planning import CODE_CHANGED, NEW, Plan
from cost_attribution.pull_request import comment
from cost_attribution.pull_request.history import History, UsualBuild
from cost_attribution.pull_request.impact import measure_impact
from cost_attribution.pull_request.new_findings import new_part
from cost_attribution.pull_request.pace import paces
from cost_attribution.pull_request.run_results import read_run_results

METADATA = {"dbt_schema_version": "https://schemas.getdbt.com/dbt/run-results/v6.json"}
TIB = 2**40


def node(name, kind="table", *parents, **config):
    return {
        **{"unique_id": name, "name": name, "resource_type": "model", "package_name": "shop"},
        **{"original_file_path": f"{name}.sql", "raw_code": "from {{ this }}"},
        **{"config": {"materialized": kind, **config}, "depends_on": {"nodes": list(parents)}},
    }


def usual(name, amount=120, price=0.005, **changes):
    build = UsualBuild(
        *(name, True, False, "seconds", "finance", 30, 28, amount, amount, amount, None),
        *(28 * amount * price, 28 * amount, 0, price),
    )
    return replace(build, **changes)


def result(name, seconds, status="success", **response):
    fields = {"unique_id": name, "status": status, "execution_time": seconds}
    return fields | {"adapter_response": response}


def history_of(builds, ci_logs=(), budgets=()):
    by_node = defaultdict(list)
    for build in builds:
        by_node[build.node_id].append(build)
    costs = {name: {"build_cost": Decimal(1), "monthly_cost": Decimal(18)} for name in by_node}
    runs = [{"measure": "seconds", "log_ratio": log} for log in ci_logs]
    return History(Estimates("prod", "USD", costs, {}), by_node, runs, [], {}, list(budgets))


def plan_of(nodes, removed=(), new=()):
    """The first node is edited, and the rest are downstream."""
    after = {n["unique_id"]: n for n in nodes}
    before = {i: n for i, n in after.items() if i not in new} | {i: node(i) for i in removed}
    reasons = {nodes[0]["unique_id"]: CODE_CHANGED} | dict.fromkeys(new, NEW)
    return Plan(before, after, set(after), reasons, set(removed))


@pytest.fixture
def impact(tmp_path):
    def measure(nodes, builds, results, args=(), sent=None, paces=(), plan=(), **history):
        args = {"which": "build", **dict(args)}
        path = tmp_path / "run_results.json"
        path.write_text(json.dumps({"metadata": METADATA, "args": args, "results": results}))
        if sent:
            (tmp_path / "run/shop").mkdir(parents=True, exist_ok=True)
            (tmp_path / "run/shop/orders.sql").write_text(sent)
        read, past = read_run_results(path, tmp_path / "state"), history_of(builds, **history)
        return measure_impact(plan_of(nodes, **dict(plan)), read, past, dict(paces))

    return measure


def family(count=5):
    names = [f"child_{number}" for number in range(count)]
    return names, [node("orders"), *(node(name, "table", "orders") for name in names)]


@pytest.mark.parametrize("ci_factor", [0.25, 1, 8])
@pytest.mark.parametrize(("factor", "monthly"), [(10, 162), (1.2, 0), (1, 0), (0.25, -13.5)])
def test_unchanged_nodes_show_the_speed_of_ci(impact, ci_factor, factor, monthly):
    children, nodes = family()
    results = [result("orders", 120 * factor * ci_factor)]
    results += [result(name, 120 * ci_factor) for name in children]
    found = impact(nodes, map(usual, ["orders", *children]), results)
    assert found.total == pytest.approx(monthly)
    assert ("No measurable change" in comment.headline(found)) == (monthly == 0)


@pytest.mark.parametrize(
    ("rows", "ci_logs", "monthly"),
    [(10_000, [], 6 * 162), (None, [0] * 5, 6 * 162), (1000, [0] * 5, 0)],
    ids=["its rows grew", "CI was never so slow", "its rows are the same, so CI is slow"],
)
def test_a_join_that_slows_its_children_is_not_taken_for_a_slow_ci(impact, rows, ci_logs, monthly):
    children, nodes = family()
    results = [result("orders", 1200, rows_affected=rows), *(result(n, 1200) for n in children)]
    builds = [usual("orders", rows_written=1000), *map(usual, children)]
    assert impact(nodes, builds, results, ci_logs=ci_logs).total == pytest.approx(monthly)


def test_a_join_is_found_where_ci_has_no_past_or_little_data(impact):
    children, nodes = family(2)
    builds = [usual("orders", rows_written=1000), *map(usual, children)]
    results = [result(name, 12_000) for name in ("orders", *children)]
    assert impact(nodes, builds, results).total == pytest.approx(3 * 99 * 18)
    # On a tenth of the data, ten times the rows are as many as in production.
    results = [result("orders", 120, rows_affected=1000), *(result(n, 120) for n in children)]
    found = impact(nodes, builds, results, ci_logs=[math.log(0.1)] * 20)
    assert found.total == pytest.approx(3 * 162)


def test_the_failed_children_of_a_model_with_far_more_rows_fail_the_limit(impact):
    children, nodes = family(2)
    builds = [usual("orders", rows_written=1000), *map(usual, children)]
    results = [result("orders", 130, rows_affected=10**6), result(children[0], 7200, "error")]
    found = impact(nodes, builds, results, ci_logs=[0] * 20)
    assert [line.step.name for line in found.unknown] == children
    assert comment.failed_limit(found, Decimal(100))


def test_a_far_slower_build_of_an_erratic_model_is_unknown_and_not_unchanged(impact):
    build = usual("orders", low_quartile=60, high_quartile=240)
    found = impact([node("orders")], [build], [result("orders", 1200)], ci_logs=[0] * 20)
    assert comment.headline(found) == "The cost of 1 node is unknown."


@pytest.mark.parametrize(("slowed", "monthly"), [(100, 100 * 0.9 * 18), (2, 0)])
def test_a_macro_that_slows_most_models_a_little_is_no_chance(tmp_path, slowed, monthly):
    nodes = {f"m{number}": node(f"m{number}") for number in range(100)}
    results = [result(name, 228 if n < slowed else 120) for n, name in enumerate(nodes)]
    path = tmp_path / "run_results.json"
    path.write_text(json.dumps({"metadata": METADATA, "args": {}, "results": results}))
    plan = Plan(nodes, nodes, set(nodes), dict.fromkeys(nodes, "a macro changed"), set())
    past = history_of(map(usual, nodes), ci_logs=[0] * 20)
    found = measure_impact(plan, read_run_results(path, tmp_path / "state"), past, {})
    assert found.total == pytest.approx(monthly)


def test_a_job_that_follows_fresh_sources_keeps_a_retagged_model_and_builds_a_new_child():
    before = {"orders": node("orders")}
    after = {"orders": node("orders") | {"tags": ["pii"]}, "new": node("new", "table", "orders")}
    plan = Plan(before, after, set(after), {"orders": CODE_CHANGED, "new": NEW}, set())
    jobs = [
        {"selector": selector, "command": "build", "runs_per_month": runs, "relation_count": 1}
        for selector, runs in [("source_status:fresher+", 720), ("", 30)]
    ]
    past = replace(history_of([usual("orders", runs_per_month=750)]), selections=jobs)
    assert paces(None, plan, past) == {"orders": 750, "new": 720}


@pytest.mark.parametrize("kind", ["view", "ephemeral"])
def test_an_edit_to_a_view_is_measured_in_what_reads_it(impact, kind):
    nodes = [node("orders", kind), node("revenue", "table", "orders")]
    builds = [usual("orders", 0.5, price=0), usual("revenue")]
    found = impact(nodes, builds, [result("orders", 0.7), result("revenue", 1200)])
    assert found.total == pytest.approx(162)
    unread = impact(nodes, builds, [result("orders", 0.7)])
    assert [line.step.name for line in unread.unknown] == ["revenue"]


def test_a_view_that_becomes_a_table_pays_the_usual_price(impact):
    builds = [usual("orders", 1, price=0), usual("other")]
    assert impact([node("orders")], builds, [result("orders", 601)]).total == pytest.approx(90)


def test_time_past_the_end_of_the_run_pays_for_the_whole_warehouse(impact):
    build = usual("orders", seconds_to_run_end=80, run_price=0.02)
    found = impact([node("orders")], [build], [result("orders", 1200)])
    assert found.total == pytest.approx(30 * (80 * 0.005 + 1000 * 0.02))


@pytest.mark.parametrize(
    ("measure", "amount", "response"),
    [("bytes", TIB, {"bytes_processed": 3 * TIB}), ("slot_ms", 10**7, {"slot_ms": 3 * 10**7})],
)
def test_bigquery_is_measured_in_what_it_bills(impact, measure, amount, response):
    builds = [usual("orders", amount, price=6 / amount, measure=measure)]
    found = impact([node("orders")], builds, [result("orders", 9999, **response)])
    assert found.total == pytest.approx(2 * 6 * 30)
    assert impact([node("orders")], builds, [result("orders", 9999)]).unknown
    view = impact([node("orders", "view")], builds, [result("orders", 1, code="CREATE VIEW")])
    assert view.total == pytest.approx(-6 * 30)


REFRESH = usual("orders", 1200, is_whole=True, runs_per_month=1)
EARLIER_CI = usual("orders", 1200, is_whole=True, is_production=False)
WHOLE = {"sent": "create table orders as (select 1) -- not a merge into"}


@pytest.mark.parametrize(
    ("more_builds", "seconds", "details", "monthly"),
    [
        ([REFRESH], 1200, WHOLE, 0),
        ([REFRESH], 3600, WHOLE, 2 * 18 + 2 * 6),
        ([REFRESH], 3600, {"args": {"full_refresh": True}}, 2 * 18 + 2 * 6),
        ([EARLIER_CI], 3600, WHOLE | {"ci_logs": [0] * 3}, 2 * 18),
        ([], 360, {"sent": "MERGE\n  INTO orders"}, 2 * 18),
        ([], 1200, WHOLE, None),
        ([REFRESH], 1200, {}, None),
    ],
)
def test_an_incremental_model_is_compared_like_with_like(
    impact, more_builds, seconds, details, monthly
):
    nodes, builds = [node("orders", "incremental")], [usual("orders"), *more_builds]
    found = impact(nodes, builds, [result("orders", seconds)], **details)
    assert (None if found.unknown else round(found.total, 6)) == monthly


def test_an_incremental_model_that_becomes_a_table_is_built_whole_every_time(impact):
    found = impact([node("orders")], [usual("orders"), REFRESH], [result("orders", 1200)])
    assert found.total == pytest.approx(162)


@pytest.mark.parametrize(
    ("results", "details", "words"),
    [
        ([result("orders", 1, "error")], {}, "status in CI is error"),
        ([result("orders", 0, "skipped")], {}, "status in CI is skipped"),
        ([], {}, "CI did not build it"),
        ([result("orders", None)], {}, "did not report its time"),
        ([result("orders", float("nan"))], {}, "did not report its time"),
        ([result("orders", 1)], {"args": {"empty": True}}, "--empty"),
        ([result("orders", 1)], {"sent": 'from (select * from "a b"."c" limit 0)'}, "--empty"),
        ([result("orders", 9)], {"args": {"sample": {"start": "2026-01-01"}}}, "--sample"),
        ([result("orders", 1)], {"ci_logs": [-5] * 3}, "too little data"),
        ([result("orders", 1)], {}, "too little data"),
    ],
)
def test_what_was_not_measured_is_unknown_and_passes_no_limit(impact, results, details, words):
    found = impact([node("orders")], [usual("orders")], results, **details)
    assert comment.headline(found) == "The cost of 1 node is unknown."
    assert words in comment.as_text(found, [])
    assert "orders was not measured" in comment.failed_limit(found, Decimal(10**9))[0]


def test_a_new_model_costs_its_pace_and_a_removed_one_is_a_saving(impact):
    details = {"plan": {"new": ["orders"], "removed": ["old"]}}
    arguments = [node("orders")], [usual("old")], [result("orders", 60)]
    found = impact(*arguments, paces={"orders": 720}, **details)
    assert [line.monthly for line in found.edited] == [pytest.approx(216), -18]
    assert comment.failed_limit(found, Decimal(198)) == []
    assert comment.failed_limit(found, Decimal("197.99")) != []
    assert "no recent job selects it" in impact(*arguments, **details).unknown[0].why_unknown


def test_a_model_that_moves_to_a_faster_job_costs_more_at_the_same_speed(impact):
    found = impact(
        [node("orders")], [usual("orders")], [result("orders", 130)], paces={"orders": 720}
    )
    assert found.total == pytest.approx(690 * 0.6)


def test_the_comment_is_short_and_its_names_stay_text(impact):
    children, nodes = family(500)
    nodes[0]["name"], team = "a|b", "<b>@ops"
    results = [result("orders", 1200), *(result(name, 120) for name in children)]
    builds = [usual("orders", team=team), *map(usual, children)]
    budgets = [{"team": team, "budget": Decimal(1000), "forecast_cost": Decimal(900)}]
    finding = Finding(
        "missing-tag", "error", "team", "[x](a://y)\n# z", "Do.", "", None, {"n": "*.sql"}
    )
    text = comment.as_markdown(impact(nodes, builds, results, budgets=budgets), [], [finding])
    lines = list(filter(None, text.splitlines()))
    assert lines[1].startswith("**About +162 USD a month (")
    assert lines[4].startswith(r"| a\|b | its code changed | 2 min to 20 min | +162 |")
    assert lines[5:8] == [
        "- 500 unchanged nodes downstream: no measurable change.",
        r"- Who pays: \<b\>\@&#8203;ops +162 USD.",
        r"- Team \<b\>\@&#8203;ops would pass its budget of 1,000.00 USD: its forecast is 900.00.",
    ]
    assert lines[10:] == [r"- error missing-tag in \*.sql: \[x\](a\://y)\\n\# z Fix: Do."]


def test_a_plan_lists_edited_and_removed_nodes_before_any_number_of_children():
    children, nodes = family(500)
    estimates = history_of(map(usual, [*children, "old"])).estimates
    text = plan_as_markdown(plan_of(nodes, removed=["old"]), estimates, ["dbt"], None)
    assert [line for line in text.splitlines() if line.startswith("|")][2:4] == [
        "| old | it is removed | - | -18.00 |",
        "| orders | its code changed | no history | no history |",
    ]


@pytest.mark.parametrize(
    ("before", "after", "is_new"),
    [
        (None, {}, True),
        ({"team": "a"}, {}, True),
        ({}, {}, False),
        ({}, {"cost_center": "b"}, False),
        ({}, {"note": "ask the team"}, False),
    ],
)
def test_a_finding_that_production_had_is_not_new(before, after, is_new):
    old = {} if before is None else {"orders": node("orders", meta=before)}
    plan = Plan(old, {"orders": node("orders", meta=after)}, set(), {}, set())
    finding = Finding("missing-tag", "error", "team", "", "", "", None, {"orders": "orders.sql"})
    assert bool(new_part(finding, plan)) == is_new


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "There is no"),
        ("", "not valid JSON"),
        ('{"metadata": {"dbt_sch', "cut short"),
        ("[]", "is not a run_results.json"),
        ({"metadata": {"dbt_schema_version": "/dbt/manifest/v12.json"}}, "is not a run_results"),
        ({"results": [None]}, "lacks"),
        ({"args": {"which": "compile"}}, "from `dbt compile`"),
        ({"args": {"which": "test"}}, "from `dbt test`"),
        ({"args": {"which": "generate"}}, "from `dbt docs generate`"),
        ({"results": [result("model.other.x", 1)]}, "no node of this project"),
    ],
)
def test_a_wrong_file_is_refused(tmp_path, content, words):
    if isinstance(content, dict):
        content = json.dumps({"metadata": METADATA, "args": {}, "results": []} | content)
    if content is not None:
        (tmp_path / "run_results.json").write_text(content)
    with pytest.raises(UserError, match=words):
        read_run_results(tmp_path, tmp_path / "state").require_nodes_of(plan_of([node("orders")]))
