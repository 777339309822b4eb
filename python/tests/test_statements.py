"""A statement's page and files, from lines that are typed here. They need no warehouse.

November was closed in dollars with an invoice of 100. December is in euros, has an invoice of 60
and a named entry, and credits November with 12 dollars.
"""

import csv
import io
import json
from dataclasses import replace
from datetime import date
from decimal import Decimal as D

import pytest

from cost_attribution.commands import export, report
from cost_attribution.report.formats import Measure
from cost_attribution.report.marts import COST_QUERIES, Marts, Period, Request
from cost_attribution.report.page import EACH_TEAM_MARK, render_page
from cost_attribution.spreadsheet import DECIMAL_COMMA, DECIMAL_POINT, Json
from cost_attribution.statement_files import file_stem, lines_sheet, owed_sheet
from cost_attribution.statements import statements
from harness.browser import PHONE, chromium, opened, table_rows, text

NOVEMBER, DECEMBER = date(2026, 11, 1), date(2026, 12, 1)


def line(month, team, direct=0, shared=0, invoice=0, **more):
    costs = [D(str(cost)) for cost in (direct, shared, invoice)]
    return {
        **dict(zip(("direct_cost", "shared_cost", "invoice_cost"), costs, strict=True)),
        **dict.fromkeys(("cost_center", "entry_name", "reason", "closed_at", "invoice_number")),
        **{"statement_month": month, "usage_month": month, "team": team, "total_cost": sum(costs)},
        **{"line_type": "team", "charge_type": "usage", "is_adjustment": "reason" in more},
        **{"currency": "USD" if month == NOVEMBER else "EUR", "status": "closed"},
        **{"days_covered": 31, "has_unpriced_usage": False, "account": "main"},
        **more,
    }


def month_row(month, currency, invoice, **more):
    return {
        **{"statement_month": month, "currency": currency, "invoice_amount": invoice},
        **{"account": "main", "status": "closed", "days_covered": 31},
        **{"invoice_number": None, "warning": None, **more},
    }


ENTRY = {"charge_type": "invoice_entry"}
CREDIT = ENTRY | {"usage_month": NOVEMBER, "entry_name": "outage", "reason": "invoice changed"}
LINES = [
    line(NOVEMBER, "finance", 60, 10),
    line(NOVEMBER, "growth", 25, 5),
    line(DECEMBER, "finance", invoice=-12, currency="USD", **CREDIT),
    line(DECEMBER, "Finance", "20.34", 3, cost_center="cc-1"),
    line(DECEMBER, "Finance", 10, 1, cost_center="cc-2"),
    line(DECEMBER, "Finance", invoice=4, entry_name="support", cost_center="cc-1", **ENTRY),
    line(DECEMBER, "growth", "19.66", 1),
    line(
        DECEMBER,
        "(not in ledger)",
        invoice=5,
        line_type="not_in_ledger",
        charge_type="invoice_rest",
    ),
]
TABLES = {
    "statements": LINES,
    "statement_months": [
        month_row(NOVEMBER, "USD", D(100)),
        month_row(DECEMBER, "EUR", D(60), invoice_number="INV-7"),
    ],
    "reopenings": [{"usage_month": DECEMBER, "reopened_ms": D(1798761600000), "reason": "<b>typo"}],
}
ONE_CURRENCY = {"statements": [row | {"currency": "EUR"} for row in LINES]}


def rows_of(sheet, style=DECIMAL_POINT):
    text = sheet.as_csv(style).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=style.separator))


def test_a_team_has_one_row_whatever_its_spellings_and_cost_centers():
    names = "team", "cost_centers", "direct_cost", "shared_cost", "invoice_cost", "adjustments"
    rows = rows_of(owed_sheet(statements(TABLES | ONE_CURRENCY)[DECEMBER]))
    assert [[row[name] for name in (*names, "owed", "account")] for row in rows] == [
        ["Finance", "cc-1, cc-2", "30.34", "4.00", "4.00", "-12.00", "26.34", "main"],
        ["growth", "", "19.66", "1.00", "0.00", "0.00", "20.66", "main"],
        ["(not in ledger)", "", "0.00", "0.00", "5.00", "0.00", "5.00", "main"],
    ]


def test_two_currencies_are_never_added_and_a_comma_can_be_the_decimal_mark():
    rows = rows_of(owed_sheet(statements(TABLES)[DECEMBER]), DECIMAL_COMMA)
    assert [(row["owed"], row["currency"]) for row in rows if row["team"].lower() == "finance"] == [
        *(("38,34", "EUR"), ("-12,00", "USD"))
    ]


def test_usage_with_no_price_is_not_owed_as_zero():
    unpriced = line(NOVEMBER, "growth") | {"direct_cost": None, "total_cost": None}
    tables = TABLES | {"statements": [unpriced, line(NOVEMBER, "growth", invoice=1, **ENTRY)]}
    [row] = rows_of(owed_sheet(statements(tables)[NOVEMBER]))
    assert (row["direct_cost"], row["owed"]) == ("", "")


def test_a_month_in_which_a_team_has_no_line_has_only_the_headings():
    sheet = lines_sheet(statements(TABLES | {"statements": []})[NOVEMBER])
    assert sheet.as_csv(DECIMAL_POINT).count(b"\n") == 1


def test_export_says_what_to_know_before_sending():
    months = [month_row(NOVEMBER, "USD", None, status="complete", warning="a day is missing")]
    assert list(export.notes(statements(TABLES | {"statement_months": months})[NOVEMBER])) == [
        "The month is not closed (complete), so it can change.",
        "Check it before you send it: a day is missing.",
        "It was corrected by -12.00 USD, "
        "which is on the statement for 2026-12 and not in this file.",
    ]
    assert list(export.notes(statements(TABLES)[DECEMBER])) == [
        "It was reopened on 2027-01-01: <b>typo",
        "It has lines in EUR and USD. Add up each one apart.",
    ]


def test_no_two_teams_share_a_file_name():
    teams = ["Sales & Ops", "sales/ops", "sales-ops", "sales--ops", "../..", "?", "é", "e\u0301"]
    teams += ["x" * 300, "x" * 301, "財務" * 100, "a+b", "nul"]
    names = [file_stem("statement", NOVEMBER, [team]) for team in teams]
    assert len({*names, file_stem("statement", NOVEMBER)}) == len(teams) + 1
    assert all(len(name.encode()) < 240 and not set(name) & set("/\\?.+") for name in names)
    assert file_stem("statement", NOVEMBER, [" Sales-Ops"]) == "statement-2026-11-sales-ops"


def test_only_an_outdated_page_of_ours_and_of_that_month_is_removed(tmp_path):
    ours = ["statement-2026-11-gone", "statement-2026-11-kept", "statement-2026-10-gone"]
    for stem in *ours, "statement-2026-11-notes":
        (tmp_path / f"{stem}.html").write_text(EACH_TEAM_MARK if stem in ours else "notes")
        (tmp_path / f"{stem}.csv").touch()
    before = set(tmp_path.iterdir())
    report.remove_outdated_pages(tmp_path, NOVEMBER, {tmp_path / "statement-2026-11-kept.html"})
    assert {path.name for path in before - set(tmp_path.iterdir())} == {
        *("statement-2026-11-gone.html", "statement-2026-11-gone.csv")
    }


@pytest.mark.parametrize("style", [DECIMAL_POINT, DECIMAL_COMMA])
def test_json_keeps_its_values_and_starts_no_formula(style):
    tags = {"a": "x;=1", "b": "x, -1", "@c": "=1", "d": 'x;"+1'}
    cell = style.cell(Json(json.dumps(tags)))
    assert json.loads(cell) == tags
    pieces = cell.split(",;".replace(style.separator, ""))
    assert not any(piece.lstrip(' "')[0] in "=+-@" for piece in pieces)
    assert style.cell(Json('{"team":"a-b","c":"d;e"}')) == '{"team":"a-b","c":"d;e"}'


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def written(tmp_path):
    """Writes the report of a month, on 5 January."""

    def write(month, team=None, **tables):
        period = Period(month, month.replace(day=30))
        tables = {name: [] for name in (*COST_QUERIES, "units", "bill")} | TABLES | tables
        tables |= {"total_cost": [{"ledger_cost": None}]}
        tables |= {"query_totals": [{"queries": 0, "seconds_executing": None, "amount": D(0)}]}
        if team:
            tables["statements"] = [r for r in tables["statements"] if r["team"].lower() == team]
        request = Request(month, period.last, 30, True, {"team": [team]} if team else {}, False)
        source = request, "shop", "prod", "DuckDB", Period(NOVEMBER, date(2027, 1, 5))
        marts = replace(Marts(*source, period, None, Measure("EUR"), tables), chosen_month=month)
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        path.write_text(render_page(marts, "Cost"), encoding="utf-8")
        return path

    return write


def test_the_first_screen_has_what_each_team_owes_and_the_sum_from_the_invoice(browser, written):
    with opened(browser, written(DECEMBER, **ONE_CURRENCY)) as page:
        assert text(page, "#owed dl") == "Finance €26.34 growth €20.66 Not billed to any team €5.00"
        assert table_rows(page, "#invoice") == [
            ["Invoice INV-7", "€60.00"],
            ["Invoice entry: support", "€4.00"],
            ["Adjustment for November 2026: outage (invoice changed)", "−€12.00"],
            ["Statement total", "€52.00"],
        ]
        assert "✓ With the lines above, the invoice ties" in text(page, "#invoice")
        assert "Reopened on 1 Jan 2027, 00:00: <b>typo." in text(page, "#statement")


@pytest.mark.parametrize(
    ("invoice", "words"), [(None, "No invoice is given"), (D(99), "differ from the invoice")]
)
def test_nothing_ties_unless_it_was_compared_and_is_equal(written, invoice, words):
    page = written(NOVEMBER, statement_months=[month_row(NOVEMBER, "USD", invoice)]).read_text()
    assert words in page
    assert "ties to" not in page


def test_a_corrected_month_and_its_correction_link_to_each_other(browser, written):
    with opened(browser, written(NOVEMBER)) as page:
        assert text(page, "#statement .headline") == "$100.00"
        assert "$12.00 is credited for this month" in text(page, "#statement")
        page.get_by_role("link", name="the statement for December 2026").click()
        page.locator(".statement[data-month='2026-12']").wait_for()
        totals = [row[-1] for row in table_rows(page, ".statement .sum") if "total" in row[0]]
        assert totals == ["€64.00", "−$12.00"]
        page.get_by_role("link", name="November 2026").click()
        page.locator(".statement[data-month='2026-11']").wait_for()


def test_a_teams_page_names_each_part_and_has_no_figure_of_the_account(browser, written):
    months = [month_row(DECEMBER, "EUR", D(60), warning="its total is 64.00")]
    row = dict.fromkeys(("node_id", "materialization", "env", "queries", "seconds_executing"))
    # The statement rounded this up, so that its cents add up.
    row |= {
        "category": "other_query",
        "team": "finance",
        "service": "compute",
        "amount": D("30.334"),
    }
    path = written(DECEMBER, "finance", **ONE_CURRENCY, statement_months=months, breakdown=[row])
    with opened(browser, path) as page:
        assert table_rows(page, "#invoice") == [
            ["Direct: its own usage", "€30.34"],
            ["Shared: its part of idle time", "€4.00"],
            ["Invoice entry: support", "€4.00"],
            ["Adjustment for November 2026: outage (invoice changed)", "−€12.00"],
            ["Owed", "€26.34"],
        ]
        assert (text(page, "#total"), "being checked" in text(page, "#statement")) == (
            "€30.34",
            True,
        )
    assert [s for s in ("30.33", "60.00", "64.00", "growth") if s in path.read_text()] == []


def test_an_earlier_month_has_no_forecast_and_dates_its_savings(browser, written):
    saving = dict.fromkeys(("node_id", "node_name", "monthly_attributed_cost"))
    saving |= {"kind": "idle", "resource_name": "WH", "team": "growth", "monthly_saving": D(9)}
    saving |= {"is_upper_bound": False, "evidence": "", "advice": "", "includes_other_teams": True}
    acted = saving | {"acted_on": date(2026, 10, 1), "predicted_saving": D(9)}
    realized = [acted | {"realized_saving": amount} for amount in (D(8), D(-3), None)]
    forecast = [{"usage_month": date(2027, 1, 1)}]
    with opened(
        browser,
        written(
            NOVEMBER, savings=[saving], realized_savings=realized, anomalies=[], forecast=forecast
        ),
    ) as page:
        assert page.locator("#forecast, #budgets, #top-savings").count() == 0
        page.get_by_role("link", name="Savings").click()
        assert "as of 5 Jan 2027" in text(page, "#savings-date")
        assert text(page, "#realized-total") == "€5.00"


def test_a_long_statement_starts_on_the_first_sheet_and_fits_a_phone(browser, written):
    many = [line(NOVEMBER, f"team {n}", 1_234_567 + n, 1) for n in range(80)]
    with opened(browser, written(NOVEMBER, statements=many), "teams", viewport=PHONE) as page:
        assert len(table_rows(page, ".payers")) == 81
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        page.emulate_media(media="print")
        assert page.locator(".statement").evaluate("s => getComputedStyle(s).breakInside") == "auto"
