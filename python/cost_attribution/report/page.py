"""Renders the views as one HTML file, which holds its own styles and scripts."""

import base64
import hashlib
import json
import re
from datetime import UTC, datetime
from functools import partial
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined

from cost_attribution.report import formats
from cost_attribution.report.advice import advice, advice_pieces, saving_reason, saving_size
from cost_attribution.report.changes import changes
from cost_attribution.report.charts import stacked_bars
from cost_attribution.report.day_pages import day_pages
from cost_attribution.report.details import chart
from cost_attribution.report.forecast import forecast
from cost_attribution.report.jobs import jobs
from cost_attribution.report.links import Links, pull_request_link, team_link
from cost_attribution.report.marts import FILTERS, Marts, Source
from cost_attribution.report.node_pages import commit_pages, node_pages
from cost_attribution.report.outside import outside
from cost_attribution.report.outside_pages import outside_pages, resource_pages
from cost_attribution.report.overview import overview
from cost_attribution.report.packing import packed
from cost_attribution.report.queries import queries
from cost_attribution.report.rows import share
from cost_attribution.report.teams import teams, with_billed_cents
from cost_attribution.statements import owed_costs
from cost_attribution.wording import counted, some_of

TEMPLATES = files(__package__) / "templates"
FORMATS = (
    *("label", "number", "money", "percent", "duration"),
    *("day", "month_name", "moment", "https_only", "unit_name"),
)
SCRIPTS = "common.js", "detail.js", "runs.js", "queries.js", "report.js"
# In the pages that --each-team writes, so that it knows them again.
EACH_TEAM_MARK = '<meta name="generator" content="cost-attribution report --each-team">'


def render_page(source: Source, title: str, mark: str = "") -> str:
    environment = Environment(
        loader=FunctionLoader(unindented_template),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {name: getattr(formats, name) for name in FORMATS}
    environment.filters["days"] = lambda period: formats.days(period.first, period.last)
    environment.filters |= {"share_of": share, "counted": counted, "stacked_bars": stacked_bars}
    environment.filters |= {"packed": packed, "owed_costs": owed_costs}
    for function in some_of, advice_pieces, saving_reason, team_link, pull_request_link:
        environment.filters[function.__name__] = function
    environment.filters["base64"] = lambda content: base64.b64encode(content).decode()
    environment.policies["json.dumps_function"] = partial(
        json.dumps, separators=(",", ":"), ensure_ascii=False
    )

    context: dict[str, Any] = {"emptiness": nothing_to_show(source), "scripts": []}
    if isinstance(source, Marts):
        context["teams"] = teams(source)
        source = with_billed_cents(source, context["teams"]["direct"].shown)
        environment.filters |= {"amount": source.measure.amount, "cost": source.measure.cost}
        environment.filters["saving_size"] = partial(saving_size, measure=source.measure)
        links = environment.globals["links"] = Links(source)
        context |= views(source, links) | {"measure": source.measure, "scripts": scripts()}
    return environment.get_template("empty.html" if context["emptiness"] else "report.html").render(
        context,
        marts=source,
        title=title,
        mark=mark,
        filters={FILTERS[key][1]: values for key, values in source.request.filters.items()},
        command=attribution_command(source),
        script_hashes=[script_hash(script) for script in context["scripts"]],
        written_ms=datetime.now(UTC).timestamp() * 1000,
    )


def views(marts: Marts, links: Links) -> dict[str, object]:
    # Jobs and queries come first, because the others link only to what those two show.
    found: dict[str, object] = {
        view.__name__: view(marts, links) for view in (jobs, queries, overview, changes, outside)
    }
    kinds = node_pages, commit_pages, outside_pages, resource_pages, day_pages
    pages = [page for pages_of_kind in kinds for page in pages_of_kind(marts, links)]
    return found | {
        "forecast": forecast(marts),
        "advice": advice(marts),
        "details": chart(marts) | {"pages": pages},
    }


def unindented_template(name: str) -> str:
    """Every row of every table would otherwise repeat its indentation."""
    return re.sub(r"(?m)^ +", "", (TEMPLATES / name).read_text(encoding="utf-8"))


def attribution_command(source: Source) -> str:
    return f"dbt run -s attribution --target {source.target}"


def nothing_to_show(source: Source) -> tuple[str, str] | None:
    """Why the report is empty, and the command to run."""
    if isinstance(source, Marts):
        return None
    if not source.history:
        return "There is no cost data yet. Build it with:", attribution_command(source)
    first, last = source.history.first, source.history.last
    return (
        f"The marts cover {formats.days(first, last)}, and none of the days asked for. Try:",
        f"cost-attribution report --from {first} --target {source.target}",
    )


def scripts() -> list[str]:
    return [(TEMPLATES / name).read_text(encoding="utf-8") for name in SCRIPTS]


def script_hash(script: str) -> str:
    """For the page's content security policy, which lets no other script run."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
