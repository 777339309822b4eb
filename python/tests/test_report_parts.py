"""The corners of the report's wording, lists and CSV, which need no warehouse."""

from datetime import date
from decimal import Decimal
from types import SimpleNamespace

import pytest

from cost_attribution import cli
from cost_attribution.report import advice, formats, jobs, node_pages, overview
from cost_attribution.report.formats import Measure
from cost_attribution.report.links import Link
from cost_attribution.report.marts import Period
from cost_attribution.spreadsheet import DECIMAL_COMMA, DECIMAL_POINT


def test_small_environments_share_one_series():
    day = date(2026, 4, 20)
    days = [
        {"usage_date": day, "category": "dbt_node", "env": env, "amount": cost, "queries": 1}
        for cost, env in enumerate("abcdef", 1)
    ]
    marts = SimpleNamespace(period=Period(day, day), tables={"days": days, "provisional_days": []})
    assert [(each["name"], *each["amounts"]) for each in overview.daily(marts)["series"]] == [
        *(("f", 6), ("e", 5), ("d", 4), ("3 other environments", 6))
    ]


def test_a_strip_counts_the_runs_that_it_leaves_out_between_those_that_it_draws():
    drawn = jobs.strip([{"place": place} for place in (1, 2, 7, 8, 20)], count=23)
    assert [run["gap"] for run in drawn] == [3, 11, 0, 4, 0]


def test_a_cut_list_of_nodes_keeps_those_with_a_page_and_counts_the_rest():
    ids = [f"exposure.shop.board_{number}" for number in range(1030)]
    links = SimpleNamespace(node=lambda id: Link(id, "#asset/last" if id == ids[-1] else None))
    _, rows, note = node_pages.node_list("exposures", ids, links)
    assert (rows[0][0].text, len(rows), note[:14]) == (ids[-1], 25, "And 1,005 more")


@pytest.mark.parametrize(("attributed", "says_why"), [("9", True), ("9.99", False), (None, False)])
def test_a_saving_above_its_attributed_cost_says_why(attributed, says_why):
    saving = {"evidence": "Unread.", "monthly_saving": Decimal(10)}
    saving["monthly_attributed_cost"] = attributed and Decimal(attributed)
    assert ("idle time" in advice.saving_reason(saving)) == says_why


@pytest.mark.parametrize(
    ("measure", "value", "text"),
    [
        (Measure("USD"), "1234.565", "$1,234.57"),
        (Measure("EUR"), "-0.005", "−€0.01"),
        (Measure("GBP"), "0.004999", "<£0.01"),
        (Measure("CHF"), "0", "0.00\xa0CHF"),
        (Measure("USD", "tib"), "2", "2.00\xa0TiB"),
        (Measure("USD"), None, "no price"),
    ],
)
def test_amounts(measure, value, text):
    assert measure.amount(value and Decimal(value)) == text


def test_rounding_never_overstates_a_share_or_overflows_a_unit():
    shares = "0", "0.004", "0.996", "1"
    assert [formats.percent(Decimal(s)) for s in shares] == ["0%", "<1%", ">99%", "100%"]
    seconds = "0.25", "59.6", "3599.7", "172790"
    assert [formats.duration(Decimal(s)) for s in seconds] == [
        *("0.3 s", "1 min 0 s", "1 h 0 min", "2 d 0 h")
    ]


@pytest.mark.parametrize(
    "url", ["http://a.invalid", " https://a.invalid", "javascript://https://a", "https:///a", "//a"]
)
def test_only_https_is_a_link(url):
    assert formats.https_only(url) is None


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((f"{sign}1", f"'{sign}1") for sign in "=+-@＝"),
        (" \t=1", "' \t'=1"),
        ("a;=1", "a;'=1"),
        ("data-platform", "data-platform"),
    ],
)
def test_no_cell_starts_a_formula(text, cell):
    assert DECIMAL_POINT.cell(text) == cell
    assert DECIMAL_COMMA.cell(text.replace(";", ",")) == cell.replace(";", ",")


@pytest.mark.parametrize(
    "option",
    ["--days=0", "--month=2026-13", "--month=2026-11-01", "--from=1/2/2026", "--from=0001-01-01"],
)
def test_a_bad_period_is_refused(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["report", option])
    assert f"argument {option.partition('=')[0]}" in capsys.readouterr().err
