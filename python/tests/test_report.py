"""`cost-attribution report`, from a simulated history to the page in Chromium.

The warehouse bills $18 an hour, so a busy minute costs $0.30. From 1 February to 10 March:

    02:00  the job `nightly`: orders for 10 minutes, and sessions for 20, or from 3 March for 30
    02:40  a job with a hostile name, until it fails on 5 March: a metric view for 5 minutes
    02:50  an analyst's Metabase dashboard, for 5 minutes
    09:00  from 3 March, a developer: orders for 10 minutes

That makes $18 a day, and from 3 March $36.
"""

import csv
import io
import re
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import pairwise
from types import SimpleNamespace
from unittest import mock

import pytest

from cost_attribution.report import changes, jobs, marts, overview, teams
from harness.browser import PHONE, chromium, dead_links, facts, follow, opened, table_rows, text
from harness.command import run_command
from harness.history import Service
from harness.runs import Runs
from histories.tools import metabase

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]

CLOCK = datetime(2026, 3, 10, 12)
VIEWS = "overview", "teams", "savings", "changes", "jobs", "outside", "queries"
HOSTILE = (
    """=1+1 </script><img src=x onerror=alert(1)> <a href="https://x.invalid">{{ 7 }}</a>&lt;'"""
)
HOSTILE_ENV = "<b>dev</b>&amp;%{x}"
ANALYST = "analyst@example.com"
LOGS, CATALOG = "https://logs.invalid/run?dag_id=1&run_id=2", "https://catalog.invalid/sessions"


def history():
    def model(name, minutes, team, materialized, code_hash="first", **details):
        payload = {"team": team, "materialized": materialized, "code_hash": code_hash}
        return name, minutes, {"payload": payload, **details}

    runs, orders = Runs(), model("orders", 10, "platform", "table")
    for offset in range(38):
        day = datetime(2026, 2, 1) + timedelta(days=offset)
        is_late, two = day >= datetime(2026, 3, 3), day.replace(hour=2)
        sessions = model("sessions", 30 if is_late else 20, "growth", "incremental", f"v{is_late}")
        tags = {"job": "nightly", "selector": "tag:daily", "run_url": LOGS}
        runs.run(f"nightly-{day:%m%d}", two, orders, sessions, git_sha="ab"[is_late] * 40, **tags)
        if day <= datetime(2026, 3, 5):
            status = "failed" if day == datetime(2026, 3, 5) else "success"
            kpis = model("kpis", 5, HOSTILE, "metric_view", status=status)
            tags = {"job": HOSTILE, "selector": HOSTILE, "run_url": "javascript:alert(1)"}
            runs.run(f"hostile-{day:%m%d}", two.replace(minute=40), kpis, **tags)
        runs.query(two.replace(minute=50), 5, user=ANALYST, text=metabase(7), shape=HOSTILE)
        if is_late:
            runs.run(f"dev-{day:%m%d}", day.replace(hour=9), orders, env=HOSTILE_ENV)
    return runs


@pytest.fixture(scope="module")
def reports(engine, new_project):
    """Each report's path, in the order in which the warehouse came to that state."""
    models = {f"models/{name}.sql": "select 1 as id" for name in ("orders", "sessions", "kpis")}
    project, found = new_project(models), SimpleNamespace(results={})
    found.project = project

    def report(name, *options, clock=CLOCK):
        path = project.directory / f"{name}.html"
        result = found.results[name] = run_command(
            project, "report", "-o", path, *options, clock=clock
        )
        assert (result.exit_code, result.stdout) == (0, f"{path}\n"), result.stderr
        setattr(found, name, path)

    def update(table, change):
        engine.fetch(f"update {project.relation(table)} set {change}")

    report("unbuilt")
    runs = history()
    engine.load(runs.queries, runs.hours())
    project.attribute(CLOCK)
    report("unpriced", "--days", "7")

    invoices = [{"month": "2026-02", "amount": 500.10, "number": "INV-2"}]
    budgets = {"growth": 100, "platform": 9000}
    project.set(prices=[{"unit": "credit", "price": 3}], invoices=invoices, budgets=budgets)
    project.attribute(CLOCK)
    # DuckDB has no catalog to link to.
    links = f"when 'sessions' then '{CATALOG}' else 'javascript:alert(1)'"
    update("cost_attribution__nodes", f"relation_url = case node_name {links} end")
    report("week", "--days", "7", "--title", HOSTILE)
    report("march", "--month", "2026-03")
    report("team", "--month", "2026-02", "--team", HOSTILE, "--team", " Growth", "--env", "prod")

    found.each = project.directory / "teams"
    found.results["each"] = run_command(
        project, "report", "--month", "2026-02", "--each-team", found.each
    )
    later = CLOCK + timedelta(days=3)
    report("nothing", "--days", "1", "--team", "growth", "--env", HOSTILE_ENV, clock=later)

    # More cents than a float can tell apart, which the bill does not have.
    one_row = "node_name = 'kpis' and usage_date = '2026-03-05' and unit is not null"
    update("int_cost_attribution__priced_usage", f"cost = cost + 90071992547409.93 where {one_row}")
    update("int_cost_attribution__priced_usage", "is_unmeasured = true where node_name = 'orders'")
    # As if the last run had died before the marts.
    update("cost_attribution__archive_charges", "usage_date = usage_date + 1")
    with (
        mock.patch.dict(
            marts.LIMITS, queries=10, queries_per_group=1, runs_per_job=2, nodes_per_run=1
        ),
        mock.patch.multiple(overview, SHOWN_MODELS=1, SHOWN_RESOURCES=0),
        mock.patch.object(teams, "SHOWN_PAYERS", 1),
        mock.patch.object(changes, "SHOWN_MOVERS", 1),
        mock.patch.object(jobs, "SHOWN_JOBS", 2),
    ):
        report("cut", "--from", "2026-03-03", "--until", "2026-12-31", "--show-users")
    return found


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def week(browser, reports):
    """4 to 10 March, in one tab for all the tests that only look."""
    with opened(browser, reports.week) as page:
        yield page


def show(page, view):
    page.locator(f"nav a[href='#{view}']").click()
    page.locator(f"#{view}").wait_for()
    return page


def download(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="Download CSV").click()
    content = started.value.path().read_bytes().decode("utf-8-sig")
    return started.value.suggested_filename, list(csv.DictReader(io.StringIO(content)))


def test_the_overview_has_the_weeks_figures(week, reports):
    page = show(week, "overview")
    daily = reports.project.mart("reconciliation")
    assert sum(r["billed_cost"] for r in daily if str(r["usage_date"]) >= "2026-03-04") == 252
    expected = {
        ".period": "4 to 10 Mar 2026",
        "#total": "$252.00",
        "#change": "Up 100% against 25 Feb to 2 Mar 2026. See why "
        "+$108.00 without provisional days, from $108.00 to $216.00.",
        "#sentence": "2 models are 97% of dbt’s cost, led by sessions at $63.00.",
        "#parts": "dbt $108.00 43% Other queries $10.50 4% Idle $133.50 53%",
        "#tagged": "Queries 23 by dbt, of 30",
        "#compute .figure": "23,700",
        "#model-count .figure": "3",
        "#owned .figure": "43%",
        "#idle .figure": "53%",
        "#statement .headline": "$500.10",
        "#invoice .note": "✓ The invoice ties to the statement, to the cent. "
        "The invoice is $3.90 less than the metered usage of $504.00.",
        "#forecast .large": "$324.00",
        "#ties": "Ledger against the meter ✓ Equal $252.00 metered",
    }
    assert {selector: text(page, selector) for selector in expected} == expected
    assert table_rows(page, "#models") == [
        ["sessions Incremental · growth", "$63.00", "58%"],
        ["orders Table · platform", "$42.00", "39%"],
        [f"kpis Metric view · {HOSTILE}", "$3.00", "3%"],
        ["All models", "$108.00", "100%"],
    ]
    assert ["Metric view", "$3.00", "3%"] in table_rows(page, "#materializations")
    tie_out = ["TRANSFORMING", "84.00", "36.00", "3.50", "44.50", "0.00", "0", "$252.00"]
    assert table_rows(page, "#tie-out")[0] == tie_out


def test_the_days_are_split_by_environment_and_the_last_is_provisional(week):
    page = show(week, "overview")
    chart = page.locator(".chart").first
    assert f"4 Mar 2026, {HOSTILE_ENV}: $3.00" in chart.locator("title").all_text_contents()
    heights = chart.locator("[data-kind=env0] rect").evaluate_all(
        "r => r.map(r => parseFloat(r.getAttribute('height')))"
    )
    # The axis ends at $40.
    assert [height * 0.4 for height in heights] == pytest.approx([13.5, 13.5, 12, 12, 12, 12, 12])
    assert chart.locator(".provisional").count() == 4

    page.get_by_text("Each day’s figures").click()
    last = ["10 Mar 2026, provisional", "$12.00", "$3.00", "$1.50", "$19.50", "$36.00", "4"]
    assert table_rows(page, "#days")[-1] == last


def test_the_statement_opens_on_the_last_whole_month_and_downloads_as_text(week, reports):
    page = show(week, "teams")
    assert table_rows(page, ".statement .sum")[0] == ["Invoice INV-2", "$500.10"]
    assert text(page, ".statement h3 .badge") == "Complete"
    page.locator("summary:visible", has_text="platform").click()
    assert table_rows(page, ".payers") == [
        ["growth", "", "$168.00", "$84.00", "", "", "$252.00"],
        ["platform", "", "$84.00", "$42.00", "", "", "$126.00"],
        ["Metered usage", "", "$84.00", "$42.00", "", "", "$126.00"],
        [HOSTILE, "", "$42.00", "$21.00", "", "", "$63.00"],
        ["All teams", "$294.00", "$147.00", "", "", "$441.00"],
        ["Not billed to any team"],
        ["(unowned) Queries with no team", "", "$42.00", "$21.00", "", "", "$63.00"],
        [mock.ANY, "", "", "", "−$3.90", "", "−$3.90"],
        ["All that is not billed to any team", "$42.00", "$21.00", "−$3.90", "", "$59.10"],
        ["Statement total", "$336.00", "$168.00", "−$3.90", "", "$500.10"],
    ]
    name, lines = download(page)
    assert name == "statement-2026-02.csv"
    assert {line["team"]: line["total_cost"] for line in lines} == {
        "growth": "252.00",
        "platform": "126.00",
        f"'{HOSTILE}": "63.00",
        "(unowned)": "63.00",
        "(not in ledger)": "-3.90",
    }

    page.get_by_label("Month").select_option("2026-03")
    page.wait_for_url("**/*#teams/2026-03")
    page.reload()
    assert "still open" in text(page, ".statement")
    assert table_rows(page, ".statement")[-1][-1] == "$324.00"


def test_each_forecast_stands_beside_its_budget(week, reports):
    forecast = {row["team"]: row["forecast_cost"] for row in reports.project.mart("forecast")}
    rows = {row[0]: row[2:] for row in table_rows(show(week, "teams"), "#budgets")}
    over, under = forecast["growth"] - 100, 9000 - forecast["platform"]
    assert rows["growth"] == [f"${forecast['growth']:,.2f}", "$100.00", f"${over:,.2f} over"]
    assert rows["platform"][1:] == ["$9,000.00", f"${under:,.2f} under"]
    assert "against a budget of $100.00" in text(show(week, "overview"), "#forecast")


def test_stale_marts_are_named_on_the_page_and_in_the_terminal(reports):
    assert "stale" not in reports.results["week"].stderr
    for name, words in ("nothing", "built on 2026-03-10 12:00"), ("cut", "run did not finish"):
        assert words in reports.results[name].stderr
        assert words in getattr(reports, name).read_text()


def test_each_team_writes_nothing_for_a_month_with_no_data(reports):
    before = {path: path.read_bytes() for path in reports.each.iterdir()}
    result = run_command(reports.project, "report", "--month=2025-01", "--each-team", reports.each)
    assert (result.exit_code, "The marts cover 1 Feb" in result.stderr) == (2, True)
    assert {path: path.read_bytes() for path in reports.each.iterdir()} == before


def test_changes_explain_the_change_of_the_overview(week):
    """Six days against six. The earlier ones have kpis on each day, and the later ones on two."""
    page = follow(show(week, "overview"), "#change", "See why")
    assert text(page, "#moved") == "4 to 9 Mar 2026 cost $108.00 more than 25 Feb to 2 Mar 2026."
    assert table_rows(page, "#drivers") == [
        ["Idle", "+$78.00"],
        ["Usage per run", "+$18.00"],
        ["Number of runs", "+$10.50"],
        ["Failed runs", "+$1.50"],
    ]
    assert table_rows(page, "#moved-jobs") == [
        [f"Outside any job · {HOSTILE_ENV} orders went from 0 runs to 6", "+$18.00"],
        [f"{HOSTILE} · prod kpis went from 6 runs to 1", "−$7.50"],
    ]
    assert [row[-1] for row in table_rows(page, "#movers")] == [
        *("+$78.00", "+$18.00", "+$18.00", "−$6.00", "+$108.00")
    ]
    assert page.locator("#movers .fall").last.inner_text() == "−$6.00"
    # It falls between the two periods, so it explains the change too.
    assert table_rows(page, "#code-changes")[0][1] == "3 Mar 2026 bbbbbbb"

    follow(page, "#moved-jobs", HOSTILE)
    assert text(page, ".pointed h3") == f"{HOSTILE} prod"


def test_an_open_month_is_compared_with_as_many_days_of_the_month_before(browser, reports):
    with opened(browser, reports.march, "changes") as page:
        assert text(page, "#moved") == "1 to 9 Mar 2026 cost $126.00 more than 1 to 9 Feb 2026."
        assert "+$126.00" in text(show(page, "overview"), "#change")


def test_a_month_that_has_ended_stands_beside_its_budgets(week):
    assert table_rows(show(week, "teams"), ".budgets") == [
        ["growth", "$252.00", "$100.00", "$152.00 over"],
        ["platform", "$126.00", "$9,000.00", "$8,874.00 under"],
    ]
    assert "Account" not in text(week, ".statement")
    over = "growth $152.00 over $252.00 against a budget of $100.00"
    assert text(show(week, "overview"), ".budget") == over


def test_the_spend_outside_dbt_leads_to_its_dashboard_and_its_pattern(week):
    page = follow(show(week, "overview"), "#parts", "Other queries")
    figures = ["7", "$0.00", "100%", "$10.50"]
    assert table_rows(page, "#by-asset") == [
        ["Metabase dashboard 7 Metabase · (unowned)", *figures],
        ["All outside dbt", *figures],
    ]
    follow(page, "#by-asset", "Metabase dashboard 7")
    assert text(page, "[data-part=total]") == "$10.50"
    assert facts(page)["Id"] == "metabase:dashboard:7"
    follow(page, "#detail", "The most expensive")
    assert text(page, "#matches") == "7 of the 30 listed match"
    page.go_back()
    page.locator("#detail [data-table=pattern] a").click()
    page.locator("#detail dd", has_text=HOSTILE).wait_for()


def test_every_link_leads_somewhere(browser, reports):
    for path in reports.week, reports.team, reports.cut, reports.unpriced:
        with opened(browser, path) as page:
            assert dead_links(page) == [], path


@pytest.mark.parametrize(
    "address", ["model/model.shop.gone", "asset/%zz", "day/__proto__", "jobs/gone"]
)
def test_an_address_that_is_not_in_the_report_says_so(browser, reports, address):
    with opened(browser, reports.week, address) as page:
        assert "is not in this report" in text(page, "main")


def test_a_jobs_card_shows_its_state_and_a_run_opens_to_its_nodes(week):
    page = show(week, "jobs")
    assert page.locator(".job h3").all_inner_texts() == [
        *(f"{HOSTILE} prod", "nightly prod", f"Outside any job {HOSTILE_ENV}")
    ]
    assert text(page, ".job:nth-child(1) .badge") == "Overdue"
    assert text(page, ".job:nth-child(2)") == (
        "nightly prod No query failed Since last run 10 h 0 min Last clean run took 40 min 0 s "
        "Next expected 11 Mar 2026, 02:00 Commit bbbbbbb Selector tag:daily "
        "7 runs, $84.00 in the period."
    )

    page.get_by_role("button", name="9 Mar 2026, 02:00 · No query failed · $12.00").click()
    page.locator("#run").wait_for()
    assert table_rows(page, "#run") == [
        ["sessions", "No known change", "0.0 s", "30 min 0 s", "$9.00"],
        ["orders", "No known change", "0.0 s", "10 min 0 s", "$3.00"],
        ["The whole run", "", "0.0 s", "40 min 0 s", "$12.00"],
    ]
    assert [a.get_attribute("href") for a in page.locator("#run a:visible").all()] == [
        f"#commit/{'b' * 40}",
        LOGS,
        "#model/model.shop.sessions",
        "#model/model.shop.orders",
    ]
    page.get_by_role("button", name="Later").click()
    page.locator("[data-fact=started]", has_text="10 Mar").wait_for()
    assert text(page, "[data-fact=cost]").startswith("$12.00")
    assert text(page, "[data-fact=started]") == "10 Mar 2026, 02:00"
    assert page.get_by_role("button", name="Later").is_disabled()
    page.go_back()
    page.locator("#run").wait_for(state="hidden")
    assert page.url.endswith("#jobs")

    page.locator("button.run[data-status=failed]").click()
    page.locator("#run").wait_for()
    assert text(page, "#run-title") == f"{HOSTILE} Failed, error 100038"
    assert table_rows(page, "#run")[0][0] == "kpis Failed, error 100038"
    assert page.locator("#run-logs:visible").count() == 0
    page.get_by_role("button", name="Close").click()
    page.wait_for_url("**/*#jobs")


def test_a_model_has_a_page_with_an_address_of_its_own(week):
    show(week, "overview").locator("#models").get_by_role("link", name="sessions").click()
    week.wait_for_url("**/*#model/model.shop.sessions")
    week.reload()
    assert text(week, "[data-part=total]") == "$63.00"
    assert facts(week)["Team"] == "growth"
    assert week.locator("[data-part=url]").get_attribute("href") == CATALOG
    bars = week.locator(".detail-bars i")
    assert (bars.count(), week.locator(".detail-bars .provisional").count()) == (7, 1)
    assert bars.last.get_attribute("title") == "10 Mar 2026, provisional · $9.00"
    [[query, *_, duration, cost]] = table_rows(week, "[data-table=query]")
    assert (duration, cost) == ("30 min 0 s", "$9.00")

    assert text(follow(week, "#detail", query), "#matches") == "1 of the 30 listed match"
    week.go_back()
    assert facts(follow(week, "#detail", "bbbbbbb"))["Commit"] == "b" * 40
    follow(follow(week, "#detail", "sessions"), "#detail", "10 Mar 2026, 02:10")
    assert text(week, "#run-title") == "nightly No query failed"
    week.get_by_role("button", name="Close").click()
    week.wait_for_url("**/*#jobs")


def test_a_models_runs_have_their_environment_and_say_what_is_left_out(browser, reports):
    with opened(browser, reports.week, "model/model.shop.orders") as page:
        assert facts(page)["By environment"] == f"{HOSTILE_ENV} $21.00 prod $21.00"
        assert [row[1:3] for row in table_rows(page, "[data-table=runs]")[:2]] == [
            *(["Outside any job", HOSTILE_ENV], ["nightly", "prod"])
        ]
        assert text(page, "[data-table=runs] .note").startswith("5 of 14 runs")


def test_only_the_open_view_prints_and_no_card_covers_another(browser, reports):
    with opened(browser, reports.week, "teams") as page:
        assert page.pdf(format="A4").count(b"/Type /Page\n") <= 2
        show(page, "overview").emulate_media(media="print")
        assert page.locator(".view:visible").count() == 1
        boxes = [card.bounding_box() for card in page.locator("#overview > :visible").all()]
        assert all(above["y"] + above["height"] <= below["y"] for above, below in pairwise(boxes))


def test_each_teams_page_has_what_it_owes_and_no_one_elses_figures(reports):
    names = sorted(path.name.removeprefix("statement-2026-02-") for path in reports.each.iterdir())
    assert names[2:] == ["growth.csv", "growth.html", "platform.csv", "platform.html"]
    page = (reports.each / "statement-2026-02-growth.html").read_text(encoding="utf-8")
    assert 'download="statement-2026-02-growth.csv"' in page
    assert re.search(r'(?s)what growth owes</h3>\s*<p class="headline">\$252.00', page)
    assert "of growth’s dbt cost" in page
    for secret in "$504.00", "500.10", "$126.00", "platform", "$9.00", "$3.00":
        assert secret not in page


def test_an_export_bills_a_team_whose_name_is_also_a_secret(reports):
    def exported(what):
        path, env = reports.project.directory / f"{what}.csv", {"DBT_ENV_SECRET_ROLE": "growth"}
        run_command(reports.project, "export", what, "--month", "2026-02", "-o", path, env=env)
        return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))

    assert {line["team"]: line["total_cost"] for line in exported("statement")}[
        "growth"
    ] == "252.00"
    assert {row["team"]: row["owed"] for row in exported("owed")}["growth"] == "252.00"
    charges = exported("focus")
    assert sum(Decimal(row["BilledCost"]) for row in charges if row["x_Team"] == "growth") == 252
    assert [name.lower() for name in charges[0]] == [
        name.lower() for name in reports.project.mart("focus")[0]
    ]


def test_it_says_what_it_is_reading(reports):
    assert "Reading days\nReading provisional days\n" in reports.results["week"].stderr


def test_queries_can_be_sorted_and_searched(week):
    page = show(week, "queries")

    def column(number):
        return [row[number] for row in table_rows(page, "#query-list") if len(row) == 7]

    assert column(6) == ["$9.00"] * 7 + ["$3.00"] * 14 + ["$1.50"] * 9
    assert table_rows(page, "#query-list")[-1] == ["30 queries in all", "6 h 35 min", "$118.50"]
    page.get_by_role("button", name="Started").click()
    assert (column(1)[0], column(1)[-1]) == ("10 Mar 2026, 09:00", "4 Mar 2026, 02:00")
    for first in "30 min 0 s", "5 min 0 s":
        page.get_by_role("button", name="Duration").click()
        assert column(5)[0] == first

    page.get_by_role("searchbox").fill(" ORDERS  <b>dev ")
    assert column(3) == [HOSTILE_ENV] * 7
    assert text(page, "#matches") == "7 of the 30 listed match"
    # Other days have a 5 and a "Mar" too.
    page.get_by_role("searchbox").fill("5 mar")
    assert {started[:5] for started in column(1)} == {"5 Mar"}
    page.get_by_role("searchbox").fill("sess")
    assert len(column(0)) == 7
    page.get_by_role("searchbox").clear()
    assert len(column(0)) == 30


def test_the_filters_and_the_order_of_the_queries_are_in_the_address(browser, reports):
    with opened(browser, reports.week, "queries") as page:
        for name, value, count in [
            ("tool", "dbt", 23),
            ("team", "platform", 14),
            ("model", "orders", 14),
            ("env", HOSTILE_ENV, 7),
            ("day", "5 Mar 2026", 1),
        ]:
            page.locator(f"select[name={name}]").select_option(label=value)
            assert len(table_rows(page, "#query-list")) == count
        page.locator("select[name=env]").select_option(label="All")
        page.get_by_role("searchbox").fill("orders")
        page.get_by_role("button", name="Started").click()
        page.reload()
        assert page.get_by_role("searchbox").input_value() == "orders"
        assert [row[1][-5:] for row in table_rows(page, "#query-list")] == ["09:00", "02:00"]
        assert len(table_rows(follow(page, "#queries", "Show all"), "#query-list")) == 31


def test_hostile_names_make_no_element_and_only_https_is_a_link(week):
    assert week.title() == f"{HOSTILE}, 4 to 10 Mar 2026"
    assert week.locator("img, b").count() == 0
    links = week.locator("a[href]:not([href^='#'], [download])").evaluate_all(
        "a => a.map(a => a.href)"
    )
    assert set(links) <= {CATALOG, LOGS}


def test_user_names_are_in_the_file_only_when_asked_for(reports):
    assert ANALYST not in reports.week.read_text()
    assert "--show-users" in reports.week.read_text()
    assert '<td data-label="Run by">DBT' in reports.cut.read_text()


def test_a_filter_says_what_it_does_not_reach(browser, reports):
    with opened(browser, reports.team) as page:
        assert text(page, ".period") == "1 to 28 Feb 2026"
        assert text(page, "#total") == "$210.00"
        assert text(page, "h1").endswith(", growth")
        assert "not enough settled history" in text(page, "#change")
        assert page.locator("#tie-out").count() == 0

        note = text(show(page, "teams"), ".statement")
        assert "INV-2" not in note
        assert "not split by environment" in note
        assert table_rows(page, ".payers")[-1] == [
            "Owed",
            "$210.00",
            "$105.00",
            "",
            "",
            "$315.00",
        ]
        assert "not enough settled history" in text(show(page, "changes"), "#moved")
        assert table_rows(show(page, "queries"), "#query-list")[-1][-1] == "$210.00"

        show(page, "jobs").locator("[data-run=nightly-0201]").click()
        page.locator("#run").wait_for()
        assert [(row[0], row[-1]) for row in table_rows(page, "#run")] == [
            *(("sessions", "$6.00"), ("The whole run", "$6.00"))
        ]


def test_cut_lists_sum_the_rest_and_marts_that_differ_from_the_bill_say_so(browser, reports):
    with opened(browser, reports.cut) as page:
        assert text(page, "#total") == "$90,071,992,547,697.93"
        assert text(page, "#ties .figure") == "✕ Differs"
        assert table_rows(page, "#models")[1] == ["2 other models", "$120.00", "<1%"]
        assert "Some usage in credits has no price" in text(page, "#unpriced")
        assert table_rows(page, "#tie-out")[0][:2] == ["1 other resource", "96.00"]
        assert table_rows(show(page, "changes"), "#movers")[1] == ["3 others", "+$132.00"]
        rest = ["2 other teams, listed in the CSV", "$126.00", "$63.00", "", "", "$189.00"]
        assert table_rows(show(page, "teams"), ".statement")[1] == rest
        assert len(download(page)[1]) == 5
        assert "Not drawn: 6 successful runs, $72.00" in text(
            show(page, "jobs"), ".job:nth-child(2)"
        )
        assert text(page, "#jobs .rest") == "1 other job: 8 runs, $24.00"
        # The ten most expensive are listed, and the most expensive of kpis and of the dashboard.
        rest = ["23 other queries, not listed", "3 h 5 min", "$55.50"]
        assert table_rows(show(page, "queries"), "#query-list")[-2] == rest


def test_a_change_of_code_has_its_verdict(browser, reports):
    with opened(browser, reports.cut, "changes") as page:
        [change] = table_rows(page, "#code-changes")
    assert change[:2] == ["sessions growth · prod", "3 Mar 2026 bbbbbbb"]
    assert [change[2][:5], change[3][:5], change[-1]] == ["$6.00", "$9.00", "More expensive"]


def test_with_no_price_it_shows_quantities(browser, reports):
    with opened(browser, reports.unpriced) as page:
        assert text(page, "#total") == "84.00 credits"
        assert "cost_attribution_prices" in text(page, "#unpriced")
        assert table_rows(show(page, "teams"), "#direct")[1] == ["growth", "21.00 credits", "25%"]
        assert "no priced line" in text(page, "#teams")
        assert table_rows(show(page, "queries"), "#query-list")[0][-1] == "3.00 credits"
        assert "$" not in "".join(text(show(page, view), "main") for view in VIEWS)


def test_another_currency_and_a_second_unit_are_named_and_never_added(browser, engine, new_project):
    prices = [{"unit": "credit", "price": 3}, {"unit": "tib_month", "price": 20}]
    project = new_project(currency="EUR", prices=prices)
    runs, day = Runs(), datetime(2026, 3, 2)
    runs.query(day, 10)
    engine.load(runs.queries, runs.hours(), [Service("storage", "raw.events", day, Decimal("0.5"))])
    # Without the marts of advice and runs, their views are left out.
    project.marts = [
        *("daily_costs", "reconciliation", "statements", "queries", "nodes"),
        "int_cost_attribution__node_reads",
    ]
    project.attribute(CLOCK)
    path = project.directory / "euros.html"
    assert run_command(project, "report", "-o", path).exit_code == 0

    with opened(browser, path) as page:
        assert text(page, "#total") == "€28.00"
        assert [row[:2] for row in table_rows(page, "#services")] == [
            *(["Compute", "€18.00"], ["Storage", "€10.00"], ["All services", "€28.00"])
        ]
        totals = [row for row in table_rows(page, "#tie-out") if row[0].startswith("All")]
        assert [(row[0], row[1], row[-1]) for row in totals] == [
            *(("All credits", "6.00", "€18.00"), ("All TiB-months", "0.50", "€10.00"))
        ]
        assert "$" not in "".join(text(show(page, view), "main") for view in VIEWS)


def test_filters_that_leave_nothing_show_zero(browser, reports):
    with opened(browser, reports.nothing) as page:
        assert text(page, "#total") == "$0.00"
        assert text(page, "#sentence") == "No dbt model has any cost in this period."
        assert table_rows(show(page, "queries"), "#query-list") == [
            ["0 queries in all", "–", "$0.00"]
        ]


def test_with_no_data_it_says_what_to_run(browser, reports):
    command = "dbt run -s attribution --target prod"
    assert command in reports.results["unbuilt"].stderr
    with opened(browser, reports.unbuilt) as page:
        assert command in text(page, "main")


def test_it_fits_a_phone_in_the_dark(browser, reports):
    with opened(browser, reports.week, viewport=PHONE, color_scheme="dark") as page:
        for view in VIEWS:
            show(page, view)
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], view
        show(page, "overview").get_by_text("Each day’s figures").click()
        assert page.locator(".scroll:has(#days)").evaluate("s => s.scrollWidth <= s.clientWidth")
        assert show(page, "jobs").locator("button.run").first.bounding_box()["width"] >= 32
        show(page, "overview").locator("#models").get_by_role("link", name="sessions").click()
        cost = page.locator("[data-table=runs] .lead").first
        assert cost.inner_text() == "$9.00"
        assert cost.evaluate("c => c.scrollWidth <= c.clientWidth")
        assert page.evaluate("getComputedStyle(document.body).color") == "rgb(233, 236, 242)"


def test_without_scripts_every_view_is_on_the_page(browser, reports):
    with opened(browser, reports.week, java_script_enabled=False) as page:
        assert page.locator(".view:visible").count() == len(VIEWS)
        assert page.locator(".statement:visible").count() == 2
        assert page.locator("#overview svg:visible").count() == 2


@pytest.mark.parametrize(
    ("options", "exit_code", "message"),
    [
        (["--team", "Growht"], 2, "Did you mean 'growth'?"),
        (["--target", "dev"], 2, "not enabled on the target `dev`"),
        (["--month", "2025-01"], 0, "The marts cover 1 Feb to 10 Mar 2026"),
        (["--from", "2026-03-02", "--until", "2026-03-01"], 2, "is after --until"),
        (["--month", "2026-02", "--until", "2026-03-01"], 2, "not both"),
        (["--output", "dbt_project.yml"], 2, "ends in .html"),
        (["--output", "missing/report.html"], 2, "does not exist"),
    ],
)
def test_what_cannot_be_reported_gets_a_reason(reports, options, exit_code, message):
    output = reports.project.directory / "cost-report.html"
    output.unlink(missing_ok=True)
    result = run_command(reports.project, "report", *options)
    assert (result.exit_code, output.exists()) == (exit_code, exit_code == 0)
    assert message in result.stderr
