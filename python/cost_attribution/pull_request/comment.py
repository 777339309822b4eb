"""A change's impact in words, for a terminal or for a comment on the pull request."""

import math
from decimal import Decimal

from cost_attribution.finding_formats import text_block
from cost_attribution.findings import Finding
from cost_attribution.plan_formats import TITLE
from cost_attribution.planning import REMOVED
from cost_attribution.pull_request.impact import Impact, Line
from cost_attribution.pull_request.measures import MEASURES
from cost_attribution.tables import MARKDOWN_ROWS, markdown_table, markdown_text, money, text_table
from cost_attribution.wording import counted, printable, some_of

SHOWN_TEAMS, SHOWN_FINDINGS = 5, 10
NO_CHANGE = "no measurable change"


def about(amount: float) -> str:
    """Three digits, since one build gives no more."""
    if abs(amount) < 10:
        return f"{round(amount, 2) + 0:+.2f}"
    return f"{round(amount, min(0, 2 - int(math.log10(abs(amount))))):+,.0f}"


def headline(impact: Impact) -> str:
    currency, changed = impact.history.estimates.currency, impact.changed
    changes = [line.change for line in changed if line.change]
    low, high = about(sum(c.low for c in changes)), about(sum(c.high for c in changes))
    span = f" ({low} to {high})" if low != high else ""
    known = f"about {about(impact.total)} {currency} a month{span}"
    if impact.unknown:
        unknown = f"The cost of {counted(len(impact.unknown), 'node')} is unknown."
        return f"{unknown} The rest is {known}." if changed else unknown
    if changed:
        return f"{known[0].upper()}{known[1:]}."
    if not impact.edited and not impact.children:
        return "This change builds nothing."
    is_measured = any(line.change for line in impact.edited + impact.children)
    return "No measurable change in cost." if is_measured else "The change in cost is unknown."


def failed_limit(impact: Impact, limit: Decimal | None) -> list[str]:
    if limit is None:
        return []
    name = f"the limit of {money(limit)} {impact.history.estimates.currency} a month"
    if round(impact.total, 2) > limit:
        return [f"The increase is more than {name}."]
    if unknown := [line.step.name for line in impact.unknown]:
        return [f"The increase may be more than {name}, since {some_of(unknown)} was not measured."]
    return []


def cells(line: Line) -> list[str]:
    start, change = [line.step.name, line.step.reason], line.change
    if change is None:
        return [*start, line.why_unknown, "unknown", ""]
    text = MEASURES[change.measure].text
    build = text(change.after)
    if change.before is not None:
        build = text(change.before) + f" to {build}" * (line.step.reason != REMOVED)
    if change.pace:
        build += f", {change.pace:,.0f} times a month"
    if change.is_from_full_refresh:
        build += ", going by a full refresh"
    monthly = about(change.monthly) if change.is_measurable else NO_CHANGE
    span = f"{about(change.low)} to {about(change.high)}" * (change.low != change.high)
    return [*start, build, monthly, span]


def table(impact: Impact, lines: list[Line]) -> list[list[str]]:
    currency = impact.history.estimates.currency
    return [["Node", "Why", "A build", f"A month, {currency}", "Range"], *map(cells, lines)]


def children_note(impact: Impact) -> list[str]:
    changed = [line for line in impact.children if line.is_measurable]
    unknown = [line for line in impact.children if line.change is None]
    unknown.sort(key=lambda line: not line.may_hide_increase)
    parts = []
    if changed:
        total = (
            f"{about(sum(line.monthly for line in changed))} {impact.history.estimates.currency}"
        )
        parts.append(f"about {total} a month in {some_of([line.step.name for line in changed])}")
    if same := len(impact.children) - len(changed) - len(unknown):
        parts.append(NO_CHANGE + f" in {same:,}" * (same < len(impact.children)))
    if unknown:
        first = f"{unknown[0].step.name}: {unknown[0].why_unknown}"
        parts.append(f"{len(unknown):,} unknown ({'such as ' * (len(unknown) > 1)}{first})")
    count = counted(len(impact.children), "unchanged node")
    return [f"{count} downstream: {'; '.join(parts)}."] if parts else []


def team_notes(impact: Impact) -> list[str]:
    currency, totals = impact.history.estimates.currency, impact.by_team
    parts = [f"{team or 'no team'} {about(total)} {currency}" for team, total in totals.items()]
    notes = [f"Who pays: {some_of(parts, SHOWN_TEAMS)}."] if parts else []
    increases = {(team or "").lower(): total for team, total in totals.items() if total > 0}
    for row in impact.history.budgets:
        increase, forecast = increases.get(row["team"].lower()), row["forecast_cost"]
        if increase and forecast is not None and float(forecast) + increase > row["budget"]:
            budget = f"its budget of {money(row['budget'])} {currency}"
            verdict = "is already over" if forecast > row["budget"] else "would pass"
            notes.append(
                f"Team {row['team']} {verdict} {budget}: its forecast is {money(forecast)}."
            )
    return notes


def method_notes(impact: Impact) -> list[str]:
    notes, env = [], impact.history.estimates.env or "production"
    if impact.unstored:
        notes.append(
            f"The code of {some_of(impact.unstored)} runs in the queries that read it. "
            "Only dbt's own are measured."
        )
    for measure, speed in impact.speeds.items():
        sources = [f"{counted(speed.node_count, 'unchanged node')}"] * bool(speed.node_count)
        sources += [f"{speed.run_count} earlier runs of CI"] * bool(speed.run_count)
        notes.append(
            f"Nothing shows how CI compares with {env}, so they are taken to be alike."
            if speed.is_guess
            else f"CI's builds use {speed.ratio.factor:,.0%} of {env}'s "
            f"{MEASURES[measure].name}, going by "
            f"{' and '.join(sources)}. The figures allow for that."
        )
    return list(dict.fromkeys(notes))


def notes(impact: Impact) -> list[str]:
    return children_note(impact) + team_notes(impact) + method_notes(impact)


def as_text(impact: Impact, findings: list[Finding]) -> str:
    blocks = [printable(headline(impact))]
    if impact.edited:
        blocks.append("\n".join(text_table(table(impact, impact.edited), (3, 4))))
    blocks.append("\n".join(map(printable, notes(impact))))
    return "\n\n".join(filter(None, [*blocks, *map(text_block, findings)]))


def as_markdown(impact: Impact, failures: list[str], findings: list[Finding]) -> str:
    blocks = [TITLE, *(f"**{markdown_text(text)}**" for text in (headline(impact), *failures))]
    if impact.edited:
        rows = table(impact, impact.edited[:MARKDOWN_ROWS])
        blocks.append("\n".join(markdown_table(rows, (3, 4))))
    if rest := impact.edited[MARKDOWN_ROWS:]:
        blocks.append(f"The total includes {counted(len(rest), 'more edited node')}.")
    blocks.append("\n".join(f"- {markdown_text(note)}" for note in notes(impact)))
    if findings:
        blocks.append(f"`check` has {counted(len(findings), 'new finding')}:")
        blocks.append("\n".join(map(finding_item, findings[:SHOWN_FINDINGS])))
    return "\n\n".join(filter(None, blocks))


def finding_item(finding: Finding) -> str:
    files = some_of(sorted(set(finding.files.values())))
    text = f"{finding.severity} {finding.rule} in {files}: {finding.message} Fix: {finding.fix}"
    return f"- {markdown_text(text)}"
