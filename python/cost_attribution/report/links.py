"""What each thing is called, and where its name leads, if that place is in the report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from urllib.parse import quote, urlencode

from cost_attribution.report.formats import NOTHING, day, https_only, label
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, grouped, largest_first, total

# Beyond the most expensive of each kind, only those that another view names have a page.
MOST_PAGES = {"asset": 500, "pattern": 200, "tool": 50, "resource": 200}
UNKNOWN_TOOL = "unknown_tool"
# The kind of page, as in the address, and the column that has its id.
ID_COLUMNS = {
    "model": "node_id",
    "asset": "asset_id",
    "pattern": "pattern_id",
    "tool": "tool",
    "resource": "resource_name",
    "commit": "git_sha",
}


@dataclass(frozen=True)
class Link:
    text: str
    address: str | None = None


class Links:
    def __init__(self, marts: Marts) -> None:
        self.nodes = {row["node_id"]: row for row in marts.tables["nodes"]}
        # {kind: {id: name}}
        self.pages = page_names(marts, self.nodes)
        patterns = marts.tables.get("patterns", [])
        self.assets_of_exposures = {row["exposure_id"]: row["asset_id"] for row in patterns}
        # The views that cut their lists add what they show.
        self.jobs: set[str | None] = set()
        self.runs: set[str] = set()
        self.queries: set[str] = set()

    def page(self, kind: str, id: str | None, text: str | None = None) -> Link:
        if id not in self.pages[kind]:
            return Link(text or (plain_name(kind, id) if id else NOTHING))
        return Link(text or self.pages[kind][id], f"#{kind}/{quote(id, safe=':')}")

    def node(self, node_id: str, name: str | None = None) -> Link:
        """A test leads to what it tests, and an exposure to the asset that it names."""
        if node_id in self.pages["model"]:
            return self.page("model", node_id)
        kind, _, rest = node_id.partition(".")
        name = name or f"{rest.partition('.')[2]} ({kind})"
        if node_id in self.assets_of_exposures:
            return self.page("asset", self.assets_of_exposures[node_id])
        return self.page("model", self.nodes.get(node_id, {}).get("parent_id"), name)

    def subject(self, row: Row) -> Link:
        """The most specific thing that a row is about. Every view names it by this rule."""
        if row.get("node_id"):
            return self.node(row["node_id"], row.get("node_name"))
        if row.get("asset_id"):
            return self.page("asset", row["asset_id"], row.get("asset_name"))
        # A pattern that is too small for a page says less than its tool.
        if row.get("pattern_id") in self.pages["pattern"] or (
            row.get("pattern_id") and not row.get("tool")
        ):
            return self.page("pattern", row["pattern_id"])
        if row.get("job"):
            return self.job(row["job"])
        if row.get("category") == "other_query":
            return self.page("tool", row["tool"], label(row["tool"]))
        words = [row.get("category") and label(row["category"]), row.get("resource_name")]
        return self.page("resource", row.get("resource_name"), " on ".join(filter(None, words)))

    def day(self, anomaly: Row) -> Link:
        return self.page("day", day_id(anomaly), day(anomaly["usage_date"]))

    def cause(self, anomaly: Row) -> Link:
        """A cause as broad as a tool leads to the day's page, which has that day's patterns."""
        link = self.subject(anomaly)
        if anomaly["node_id"] or anomaly["asset_id"] or anomaly["pattern_id"]:
            return link
        return self.page("day", day_id(anomaly), link.text)

    def job(self, job: str | None) -> Link:
        address = f"#jobs?{urlencode({'at': job or ''})}"
        return Link(job or "Outside any job", address if job in self.jobs else None)

    def run(self, invocation_id: str, text: str) -> Link:
        address = f"#jobs/{quote(invocation_id, safe='')}"
        return Link(text, address if invocation_id in self.runs else None)

    def query(self, query_id: str) -> Link:
        return (
            queries_link(query_id, search=query_id) if query_id in self.queries else Link(query_id)
        )


def queries_link(text: str, **filters: object) -> Link:
    return Link(text, f"#queries?{urlencode(filters)}")


def day_id(row: Row) -> str:
    return f"{row['usage_date']}:{row['resource_name']}"


def team_link(team: str | None) -> Link:
    return queries_link(team, team=team) if team else Link("(unowned)")


def pull_request_link(row: Row) -> Link | None:
    if not row["pull_request"]:
        return None
    return Link(f"Pull request {row['pull_request']}", https_only(row["pull_request_url"]))


def page_names(marts: Marts, nodes: dict[str, Row]) -> dict[str, dict[str, str]]:
    tables = marts.tables
    patterns = tables.get("patterns", [])
    advice = [
        row for name in ("anomalies", "savings", "realized_savings") for row in tables.get(name, [])
    ]

    def kept(kind: str, rows: list[Row]) -> dict[str, list[Row]]:
        column = ID_COLUMNS[kind]
        groups = grouped((row for row in rows if row[column]), itemgetter(column))
        sizes = largest_first({"name": id, "amount": total(own)} for id, own in groups.items())
        named = {row.get(column) for row in advice + tables.get("unusual_patterns", [])}
        named |= {size["name"] for size in sizes[: MOST_PAGES[kind]]}
        return {id: own for id, own in groups.items() if id in named}

    # A warehouse can be unusual, or have a saving, without any cost in this selection.
    resources = [{"resource_name": row["resource_name"], "amount": None} for row in advice]
    with_nodes = ("breakdown", "drivers", "code_changes")
    return {
        "model": node_names(advice + [r for n in with_nodes for r in tables.get(n, [])], nodes),
        "asset": {
            id: own_name(rows) or asset_name(id) for id, rows in kept("asset", patterns).items()
        },
        "pattern": {id: pattern_name(id, rows) for id, rows in kept("pattern", patterns).items()},
        "tool": {id: label(id) for id in kept("tool", patterns)},
        "resource": {id: id for id in kept("resource", tables["resource_costs"] + resources)},
        "day": {
            day_id(row): f"{day(row['usage_date'])} on {row['resource_name']}"
            for row in tables.get("anomalies", [])
        },
        "commit": {
            row["git_sha"]: row["git_sha"][:7]
            for row in tables.get("code_changes", [])
            if row["git_sha"]
        },
    }


def node_names(rows: list[Row], nodes: dict[str, Row]) -> dict[str, str]:
    """Nodes that share a name are told apart by their package and version."""
    names = {
        row["node_id"]: row["node_name"] or nodes.get(row["node_id"], {}).get("node_name")
        for row in rows
        if row["node_id"] and not row["node_id"].startswith(("test.", "unit_test."))
    }
    counts = Counter(names.values())
    return {
        id: name if name and counts[name] == 1 else id.partition(".")[2] or id
        for id, name in names.items()
    }


def plain_name(kind: str, id: str) -> str:
    return asset_name(id) if kind == "asset" else pattern_name(id) if kind == "pattern" else id


def own_name(rows: list[Row]) -> str | None:
    """The label of the exposure that names an asset."""
    return max((row["asset_name"] for row in rows if row["asset_name"]), default=None)


def asset_name(asset_id: str) -> str:
    tool, _, rest = asset_id.partition(":")
    kind, _, own_id = rest.partition(":")
    return f"{label(tool)} {kind.replace('_', ' ')} {own_id}"


def pattern_name(pattern_id: str, rows: Sequence[Row] = ()) -> str:
    """With its tool, if only one is known to send it."""
    tools = {row["tool"] for row in rows} - {UNKNOWN_TOOL}
    noun = f"{label(tools.pop())} pattern" if len(tools) == 1 else "Pattern"
    return f"{noun} {pattern_id.rpartition(':')[2][:8]}"
