"""Builds the shop, loads its history, runs the attribution models and reports what they found."""

import json
import shlex
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

from demo.history import DAYS, services, simulate
from harness import REPOSITORY
from harness.dbt_process import clean_environment
from harness.engines.duckdb import DuckDB, logged_statements

MARTS = "analytics_cost_attribution.cost_attribution_"
PRICES, TAX = {"storage": 23}, Decimal("0.06")
TABLES = {
    "Cost by team": f"""
        select coalesce(team, '(' || replace(category, 'other_query', 'unowned') || ')') as team,
            sum(cost) as usd
        from {MARTS}_daily_costs group by 1 having usd >= 0.005 order by 2 desc
    """,
    "Top models": f"""
        select node_name as model, team, sum(query_count) as queries, sum(cost) as usd
        from {MARTS}_daily_costs where node_id like 'model.%'
        group by 1, 2 order by 4 desc limit 5
    """,
    "The last closed statement": f"""
        with lines as (
            from {MARTS}_statements
            where closed_at is not null
            qualify statement_month = max(statement_month) over ()
        )
        select * exclude (place) from (
            select team, coalesce(cost_center, '') as cost_center,
                coalesce(strftime(usage_month, '%Y-%m ') || entry_name, '') as adjustment,
                direct_cost as direct, shared_cost as shared, invoice_cost as invoice,
                total_cost as total,
                is_adjustment::int * 2 + (line_type != 'team')::int as place
            from lines
            union all
            select 'total', '', '', sum(direct_cost), sum(shared_cost), sum(invoice_cost),
                sum(total_cost), 4
            from lines
        ) order by place, abs(total) desc
    """,
    "Top savings": f"""
        select kind, coalesce(node_name, job, resource_name) as name, team,
            case when is_upper_bound then 'at most' else '' end as note,
            monthly_saving as usd_a_month
        from {MARTS}_savings order by saving_rank limit 6
    """,
    "Tie-out to the bill": f"""
        select resource_name as warehouse, billed::varchar as billed_credits,
            ledger::varchar as ledger_credits, (billed - ledger)::varchar as difference
        from (select resource_name, sum(quantity) as billed from cost_attribution_source.charges
              where service = 'compute' group by 1)
        full join (select resource_name, sum(quantity) as ledger from {MARTS}_ledger
                   where service = 'compute' group by 1) using (resource_name)
        order by billed desc
    """,
}


def run(directory, command):
    print(f"$ {command}", flush=True)
    program, *arguments = command.split()
    done = subprocess.run(
        [Path(sys.executable).with_name(program), *arguments],
        cwd=directory,
        env=clean_environment({"DBT_LOG_FORMAT_FILE": "json"}),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def invoice(month, hours, stored):
    """A simulated invoice: the month's usage at the shop's prices, and tax."""
    used = [(use.start, use.quantity * PRICES.get(use.kind, 3)) for use in stored]
    used += [(hour.start, hour.quantity * 3) for hour in hours]
    usage = sum(cost for start, cost in used if f"{start:%Y-%m}" == month)
    return {"month": month, "amount": float(round(usage * (1 + TAX), 2)), "number": f"SIM-{month}"}


def close_months(directory, hours, stored, now):
    """Closes the month before last. A credit for it then arrives, and last month is closed."""
    last = now.replace(day=1) - timedelta(days=1)
    months = [f"{month:%Y-%m}" for month in (last.replace(day=1) - timedelta(days=1), last)]
    invoices = [invoice(month, hours, stored) for month in months]
    credit = {"month": months[0], "amount": -120, "name": "outage credit", "share": "proportional"}
    path = directory / "dbt_project.yml"
    project = path.read_text()
    for month, entries in (months[0], invoices[:1]), (months[1], [*invoices, credit]):
        path.write_text(
            f"{project}  cost_attribution_closed_through: {month}\n"
            f"  cost_attribution_invoices: {json.dumps(entries)}\n"
        )
        run(directory, "dbt run -s attribution")
    print(f"The SIMULATED invoice for {months[1]} is {invoices[1]['amount']:,.2f} USD, with tax.")


def cell(value):
    return f"{value:,.2f}" if isinstance(value, Decimal) else "" if value is None else str(value)


def table_lines(names, rows):
    cells = [list(map(cell, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(names, *cells, strict=True)]
    is_number = [text.lstrip("-")[:1].isdigit() for text in cells[0]]
    for line in names, *cells:
        padded = map(lambda c, w, n: c.rjust(w) if n else c.ljust(w), line, widths, is_number)
        yield "  " + "  ".join(padded).rstrip()


def print_table(title, names, rows):
    print(f"\n{title}", *table_lines(names, rows), sep="\n")


def command(directory, *arguments):
    """The command shows its own progress, and ends by printing the file's path."""
    print(f"$ cost-attribution {shlex.join(arguments)}", flush=True)
    paths = {"PATH": str(Path(sys.executable).parent), "PYTHONPATH": str(REPOSITORY / "python")}
    words, env = [sys.executable, "-m", "cost_attribution", *arguments], clean_environment(paths)
    print(subprocess.check_output(words, cwd=directory, env=env, text=True), end="")


def main(directory=REPOSITORY / "build" / "demo", as_of=None):
    """With `as_of`, the history ends then and not now, so its figures are always the same."""
    shutil.rmtree(directory, ignore_errors=True)
    shutil.copytree(Path(__file__).with_name("shop"), directory)
    (directory / "packages.yml").write_text(f"packages:\n  - local: '{REPOSITORY}'\n")
    run(directory, "dbt deps")
    run(directory, "dbt build --select package:shop")

    statements = logged_statements(directory / "logs" / "dbt.log")
    now = as_of or datetime.now(UTC).replace(tzinfo=None)
    if as_of:
        with (directory / "dbt_project.yml").open("a") as file:
            file.write(f"  cost_attribution_as_of: '{as_of}'\n")
    queries, hours = simulate(statements, now)
    warehouse = DuckDB(directory)
    stored = list(services(now))
    warehouse.load(queries, hours, stored)
    print(
        f"Loaded the {len(statements)} statements that dbt just sent, "
        f"{len(queries) - len(statements):,} SIMULATED ones over {DAYS} days, and a SIMULATED bill."
    )
    close_months(directory, hours, stored, now)
    for title, sql in TABLES.items():
        print_table(f"{title} (simulated)", *warehouse.fetch(sql))
    print(f"\nThe project and its DuckDB database are in {directory}\n")
    command(directory, "report", "--title", "Shop: warehouse cost (simulated data)")


if __name__ == "__main__":
    main()
