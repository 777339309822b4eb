"""How often production will build a node: the pace of the jobs whose selectors match it."""

import re
from collections import defaultdict

from cost_attribution.dbt import Dbt, DbtError
from cost_attribution.listing import list_nodes
from cost_attribution.planning import BUILT, RELATIONS, TESTS, Plan, is_built, is_users, parents
from cost_attribution.pull_request.history import History
from cost_attribution.queries import Row

KINDS_BY_COMMAND = {
    "build": BUILT,
    "run": ("model",),
    "test": TESTS,
    "seed": ("seed",),
    "snapshot": ("snapshot",),
}
# These select by what happened in another run, which cannot be repeated here.
STATEFUL = re.compile(r"\b(?:state|result|source_status):")
# Each costs a start of dbt.
MOST_SELECTORS = 20


def paces(production: Dbt, plan: Plan, history: History) -> dict[str, float]:
    """Builds a month, of the edited nodes that have no history or whose dbt tags changed."""
    renames = history.estimates.renames(plan)
    wanted = {
        i
        for i in plan.reasons
        if not history.in_production(renames.get(i, i)) or is_retagged(plan, i)
    }
    if not wanted:
        return {}
    names = {node["name"] for node in plan.after.values()}
    relations = sum(is_built(node, RELATIONS) and is_users(node) for node in plan.before.values())
    found: dict[str, float] = defaultdict(float)
    least: dict[str, float] = defaultdict(float)
    listed: dict[str, set[str]] = {}
    for job in history.selections:
        selector, kinds = job["selector"], KINDS_BY_COMMAND.get(job["command"], ())
        candidates = {i for i in wanted if plan.after[i]["resource_type"] in kinds}
        if not candidates or not job["runs_per_month"]:
            continue
        if STATEFUL.search(selector):
            for i in candidates:
                least[i] = max(least[i], least_pace(plan, history, renames.get(i, i), job))
            continue
        if not selector:
            # A selector can also be missing from the tags, so the job must have built most models.
            is_whole = "model" not in kinds or 2 * job["relation_count"] >= relations
            selected = candidates if is_whole else set()
        elif names.issuperset(selector.split()):
            # An orchestrator that runs each model by name has hundreds of these.
            selected = {i for i in candidates if is_named(plan, i, selector.split())}
        else:
            if selector not in listed and len(listed) < MOST_SELECTORS:
                listed[selector] = selected_by(production, selector)
            selected = candidates & listed.get(selector, set())
        for node_id in selected:
            found[node_id] += float(job["runs_per_month"])
    return {i: pace for i in wanted if (pace := max(found[i], least[i]))}


def least_pace(plan: Plan, history: History, node_id: str, job: Row) -> float:
    """A job that selects by another run's results goes on building what it has built.

    One that follows fresh sources builds a new node whenever it builds the node's parents.
    """
    if history.in_production(node_id):
        return history.pace_of(node_id)
    if "source_status:" not in job["selector"]:
        return 0
    runs = float(job["runs_per_month"])
    inputs = parents(plan.after.get(node_id, {}))
    return min(
        runs,
        max((runs if i.startswith("source.") else history.pace_of(i) for i in inputs), default=0),
    )


def is_retagged(plan: Plan, node_id: str) -> bool:
    before, after = plan.before.get(node_id), plan.after[node_id]
    return before is not None and set(before.get("tags") or ()) != set(after.get("tags") or ())


def is_named(plan: Plan, node_id: str, names: list[str]) -> bool:
    """A bare name also selects a folder, and the tests of a model."""
    node = plan.after[node_id]
    tested = plan.after.get(node.get("attached_node") or "", {})
    return any(name in names for name in (*node["fqn"], *tested.get("fqn", ())))


def selected_by(dbt: Dbt, selector: str) -> set[str]:
    """`selector` is as the tag has it: `tag:hourly --exclude orders`, or `selector:nightly`."""
    included, _, excluded = (part.strip() for part in selector.partition("--exclude"))
    options = [f"--exclude={excluded}"] if excluded else []
    if named := re.fullmatch(r"selector:(\S+)", included):
        options.append(f"--selector={named[1]}")
    elif included:
        options.append(f"--select={included}")
    try:
        return {node["unique_id"] for node in list_nodes(dbt, *options)}
    except DbtError:
        # The job's selector has been deleted or renamed since.
        return set()
