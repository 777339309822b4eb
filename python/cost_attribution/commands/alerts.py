import argparse
import json
from collections.abc import Callable

from cost_attribution import known_names, staleness
from cost_attribution.dates import day
from cost_attribution.dbt import Dbt, add_dbt_options
from cost_attribution.errors import EXIT_OK, EXIT_PROBLEMS
from cost_attribution.queries import Row, ask
from cost_attribution.tables import amount, moment
from cost_attribution.wording import counted, printable

QUERIES = (*staleness.QUERIES, "alerts/anomalies", "alerts/budgets", "alerts/jobs")
# Slack takes 50 blocks in a message, and 3,000 characters in each.
SLACK_ALERTS, SLACK_LENGTH = 48, 3000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--since",
        type=day,
        metavar="YYYY-MM-DD",
        help="list all that hold, with the anomalies from this day on",
    )
    parser.add_argument(
        "--all", action="store_true", help="list all that hold, and not only the new ones"
    )
    parser.add_argument("--team", help="show only this team's")
    parser.add_argument("--format", choices=FORMATS, default="text")
    add_dbt_options(parser)


def main(arguments: argparse.Namespace) -> int:
    since = arguments.since and str(arguments.since)
    filters = {"team": [arguments.team]} if arguments.team else {}
    paths = [*QUERIES, *[known_names.QUERY] * bool(filters)]
    given = {"since": since, "all": arguments.all, "filters": filters}
    answer = ask(Dbt.from_arguments(arguments), paths, given)
    staleness.warn_if_stale(answer)
    alerts = [
        {"kind": kind, "message": printable(describe(row, answer.currency)), **row}
        for kind, name, describe in KINDS
        for row in answer[name]
    ]
    if arguments.team:
        known_names.spelling("team", arguments.team, answer["known_names"])
    noun = "cost alert" if since or arguments.all else "new cost alert"
    title = counted(len(alerts), noun) + (f" since {since}" if since else "")
    print(FORMATS[arguments.format](title, alerts))
    return EXIT_PROBLEMS if alerts else EXIT_OK


def anomaly(row: Row, currency: str) -> str:
    names = (row[column] for column in ("node_name", "asset_id", "tool", "rule_name"))
    cause = next(filter(None, names), row["category"].replace("_", " "))
    if row["pattern_id"] and not row["asset_id"]:
        cause += f", most of all the pattern {row['pattern_id']}"
    return (
        f"{row['resource_name']} cost {amount(row['cost'])} {currency} on {row['usage_date']}, "
        f"against a usual {amount(row['expected_cost'])}. "
        f"The largest change is {cause} ({row['team'] or 'no team'})."
    )


def budget(row: Row, currency: str) -> str:
    if row["is_passed"]:
        cost = f"has cost {amount(row['cost_to_date'])} {currency} in {row['usage_month']:%Y-%m}"
    else:
        cost = f"is forecast to cost {amount(row['forecast_cost'])} {currency} this month"
    return f"The team {row['team']} {cost}, against a budget of {amount(row['budget'])}."


def overdue_job(row: Row, _: str) -> str:
    where = f" in {row['env']}" if row["env"] else ""
    return f"The job {row['job']}{where} was expected at {moment(row['expected_ms'])} UTC."


def as_text(title: str, alerts: list[Row]) -> str:
    return "\n".join([title, *(f"  {alert['message']}" for alert in alerts)])


def as_markdown(title: str, alerts: list[Row]) -> str:
    """In an indented block no name becomes markup, a link or a mention."""
    return "\n".join([f"### {title}", "", *(f"    {alert['message']}" for alert in alerts)])


def as_json(_: str, alerts: list[Row]) -> str:
    """Numbers are text, and so stay exact."""
    return json.dumps({"alerts": alerts}, indent=2, default=str)


def as_slack(title: str, alerts: list[Row]) -> str:
    """Slack reads no markup and no mention in plain text."""
    texts = [title, *(alert["message"][:SLACK_LENGTH] for alert in alerts[:SLACK_ALERTS])]
    if others := alerts[SLACK_ALERTS:]:
        texts.append(f"And {len(others):,} more.")
    blocks = [
        {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}}
        for text in texts
    ]
    return json.dumps({"text": title, "blocks": blocks})


KINDS: list[tuple[str, str, Callable[[Row, str], str]]] = [
    ("anomaly", "anomalies", anomaly),
    ("budget", "budgets", budget),
    ("overdue_job", "jobs", overdue_job),
]
FORMATS = {"text": as_text, "markdown": as_markdown, "json": as_json, "slack": as_slack}
