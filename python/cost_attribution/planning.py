"""What a change rebuilds, and why. dbt decides both."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cost_attribution.artifacts import Node, manifest_nodes, value_at
from cost_attribution.dbt import Dbt
from cost_attribution.listing import list_nodes
from cost_attribution.wording import some_of

SELECTION = "state:modified+"
RELATIONS = ("model", "seed", "snapshot")
TESTS = ("test", "unit_test")
BUILT = (*RELATIONS, *TESTS, "function")
NEW, REMOVED, CODE_CHANGED = "it is new", "it is removed", "its code changed"
# These store nothing, so their code runs in the queries that read them.
UNSTORED = ("view", "ephemeral")
# The first of dbt's comparisons to select a node gives its reason.
REASONS = {
    "state:modified.body": CODE_CHANGED,
    "state:modified.configs": "its config changed",
    "state:modified.macros": "a macro changed",
}
OTHER_REASON = "its definition changed"


@dataclass(frozen=True)
class Step:
    node_id: str
    name: str
    reason: str
    is_test: bool
    is_edited: bool


@dataclass(frozen=True)
class Plan:
    # The project's nodes in production, and with the change.
    before: dict[str, Node]
    after: dict[str, Node]
    # What dbt selects, and the reason of each node that is itself edited or new.
    selected: set[str]
    reasons: dict[str, str]
    removed_ids: set[str]

    @property
    def steps(self) -> list[Step]:
        steps = [self.step(i) for i in self.selected if is_built(self.after[i], BUILT)]
        return sorted(steps, key=lambda step: (not step.is_edited, step.is_test, step.name))

    @property
    def removed(self) -> list[Step]:
        steps = (self.step(i) for i in self.removed_ids)
        return sorted(steps, key=lambda step: (step.is_test, step.name))

    @property
    def reused(self) -> int:
        kept = (node for node_id, node in self.after.items() if node_id not in self.selected)
        return sum(is_built(node, RELATIONS) and is_users(node) for node in kept)

    @cached_property
    def runs_new_code(self) -> set[str]:
        return self.downstream(set(self.reasons), through=UNSTORED)

    def downstream(self, node_ids: set[str], through: tuple[str, ...] | None = None) -> set[str]:
        """The nodes and their descendants, or those reached `through` some materializations."""
        children: dict[str, list[str]] = {}
        for node_id, node in self.after.items():
            for parent in parents(node):
                children.setdefault(parent, []).append(node_id)
        found, pending = set(), list(node_ids)
        while pending:
            if (node_id := pending.pop()) not in found:
                found.add(node_id)
                if through is None or materialization(self.after[node_id]) in through:
                    pending += children.get(node_id, [])
        return found

    def step(self, node_id: str) -> Step:
        node = self.after.get(node_id) or self.before[node_id]
        own = REMOVED if node_id in self.removed_ids else self.reasons.get(node_id)
        names = {name_of(self.after[i]) for i in parents(node) if i in self.selected}
        reason = own or f"it depends on {some_of(sorted(names))}"
        return Step(node_id, name_of(node), reason, node["resource_type"] in TESTS, bool(own))


def make_plan(dbt: Dbt, state: Path, production: Dbt) -> Plan:
    """`production` is the project on the target that builds the cost models."""

    def listed(selector: str, *options: str) -> set[str]:
        nodes = list_nodes(dbt, "--select", selector, f"--state={state}", *options)
        return {node["unique_id"] for node in nodes}

    def only(selector: str) -> set[str]:
        return listed(selector, "--indirect-selection", "empty")

    before, after = manifest_nodes(state), parsed_nodes(dbt)
    selected = listed(SELECTION) & after.keys()
    edited = {i for i in only("state:modified") & selected if after[i]["resource_type"] in BUILT}
    reasons = dict.fromkeys(edited - before.keys(), NEW)
    for selector, reason in REASONS.items():
        if unexplained := edited - reasons.keys():
            reasons |= dict.fromkeys(unexplained & only(selector), reason)
    reasons |= dict.fromkeys(edited - reasons.keys(), OTHER_REASON)

    gone = before.keys() - after.keys()
    removed = {i for i in gone if is_built(before[i], BUILT) and is_users(before[i])}
    if removed and production != dbt:
        # A node that is enabled only in production is still built there.
        removed -= parsed_nodes(production).keys()
    return Plan(before, after, selected, reasons, removed)


def parsed_nodes(dbt: Dbt) -> dict[str, Node]:
    with dbt.invoke("parse", write_json=True) as (_, target_dir):
        return manifest_nodes(target_dir)


def is_built(node: Node, kinds: tuple[str, ...]) -> bool:
    return node["resource_type"] in kinds and materialization(node) != "ephemeral"


def is_users(node: Node) -> bool:
    return bool(node["package_name"] != "cost_attribution")


def materialization(node: Node) -> str:
    return str(value_at(node, "config.materialized") or node["resource_type"])


def parents(node: Node) -> list[str]:
    return value_at(node, "depends_on.nodes") or []


def name_of(node: Node) -> str:
    version = node.get("version")
    return f"{node['name']}{'' if version is None else f'.v{version}'}"
