"""What each node has cost in past runs, with its code as it was."""

from dataclasses import dataclass
from decimal import Decimal

from cost_attribution import known_names
from cost_attribution.planning import Plan, Step
from cost_attribution.queries import Answer, Row
from cost_attribution.tables import money

QUERIES = (
    *("plan/environments", "shared/last_run", "plan/estimates"),
    *("shared/last_builds", "plan/renames"),
)


@dataclass(frozen=True)
class Estimates:
    env: str | None
    currency: str
    nodes: dict[str, Row]
    # {a renamed node: the id under which history knows it}
    former_ids: dict[str, str]

    @classmethod
    def from_answer(cls, answer: Answer, env: str | None) -> "Estimates":
        known_names.require_environment(env, answer["environments"], "recent build")
        env = env or next((row["env"] for row in answer["environments"]), None)
        own = {row["node_id"]: row for row in answer["estimates"]}
        # A renamed node with no history of its own takes that of its most expensive former self.
        renames = [r for r in answer["renames"] if r["former_id"] in own]
        renames.sort(key=lambda row: own[row["former_id"]]["build_cost"] or 0)
        former_ids = {r["node_id"]: r["former_id"] for r in renames if r["node_id"] not in own}
        inherited = {node_id: own[former_id] for node_id, former_id in former_ids.items()}
        return cls(env, answer.currency, inherited | own, former_ids)

    def of(self, step: Step, key: str = "build_cost") -> Decimal | None:
        figure: Decimal | None = self.nodes.get(step.node_id, {}).get(key)
        return figure

    def total(self, steps: list[Step], key: str = "build_cost") -> Decimal:
        return sum((self.of(step, key) or Decimal(0) for step in steps), Decimal(0))

    def lacks_price(self, step: Step) -> bool:
        is_unpriced = self.nodes.get(step.node_id, {}).get("has_unpriced_usage", False)
        return is_unpriced and self.of(step) is None

    def cell(self, step: Step, key: str, sign: int = 1) -> str:
        figure = self.of(step, key)
        missing = "no price" if self.lacks_price(step) else "no history"
        return missing if figure is None else money(sign * figure + 0)

    def renames(self, plan: Plan) -> dict[str, str]:
        """{new id: removed id}. Of two copies of a removed node, only one is its rename."""
        pairs = sorted(self.former_ids.items())
        new_ids = {
            old: new for new, old in pairs if old in plan.removed_ids and new in plan.reasons
        }
        return {new: old for old, new in new_ids.items()}

    def removed(self, plan: Plan) -> list[Step]:
        renamed = set(self.renames(plan).values())
        return [step for step in plan.removed if step.node_id not in renamed]
