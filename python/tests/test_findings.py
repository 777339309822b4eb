from dataclasses import replace
from pathlib import Path

from cost_attribution import baseline
from cost_attribution.finding_formats import as_github, as_text
from cost_attribution.findings import Finding, Report

FILES = {f"model.shop.m{n}": f"models/{'ab'[n % 4 == 0]}/m{n}.sql" for n in range(400)}
FINDING = Finding("missing-tag", "error", "team", "No team.", "Set one.", "a.sql", None, FILES)


def report(*findings):
    return Report(
        Path("/repo/dbt, eu"), "duckdb", "DuckDB", "prod", 400, [], ["team"], None, findings
    )


def test_400_nodes_are_a_count_by_folder():
    assert as_text(report(FINDING)).splitlines() == [
        "error missing-tag: No team.",
        "  In models/a (300), models/b (100)",
        "  400 nodes: model.shop.m0, model.shop.m1 and 398 more",
        "  Fix: Set one.",
        "",
        "Checked 400 nodes for DuckDB, on the target prod: 1 error and 0 warnings.",
    ]


def test_many_findings_of_one_check_are_cut_short():
    text = as_text(report(*[FINDING] * 25))
    assert text.count("No team.") == 10
    assert "and 15 more of missing-tag" in text


def test_a_users_text_cannot_steer_the_terminal_or_github(monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", "/repo")
    finding = replace(FINDING, message="100%\n::warning::\x1b[2J", files={})
    assert "100%\\n::warning::\\x1b[2J" in as_text(report(finding))
    annotation, _summary = as_github(report(finding)).splitlines()
    assert annotation.startswith(
        "::error file=dbt%2C eu/a.sql,title=missing-tag::100%25%0A::warning::"
    )


def test_a_baseline_knows_a_node_however_its_accents_are_stored():
    finding = replace(FINDING, files={"model.shop.cafe\u0301": "a.sql", "model.shop.b": "b.sql"})
    accepted = {"missing-tag": {"team": ["model.shop.caf\u00e9"]}}
    [left] = baseline.apply(accepted, report(finding)).findings
    assert (left.files, left.path) == ({"model.shop.b": "b.sql"}, "b.sql")
