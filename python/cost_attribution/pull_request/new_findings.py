"""The findings of `check` that a change brings in. Production's come from its manifest."""

from typing import Any

from cost_attribution import baseline
from cost_attribution.artifacts import Node
from cost_attribution.dbt import Dbt
from cost_attribution.findings import Finding, check_project
from cost_attribution.planning import Plan, parents


def new_findings(dbt: Dbt, plan: Plan) -> list[Finding]:
    report = baseline.apply(baseline.read_default(dbt.project_dir), check_project(dbt))
    findings = (new_part(finding, plan) for finding in report.without_secrets().findings)
    return sorted(filter(None, findings), key=lambda finding: finding.severity != "error")


def new_part(finding: Finding, plan: Plan) -> Finding | None:
    """The finding for those of its nodes that are new, or in which its subject has changed."""

    def is_new(node_id: str) -> bool:
        before, after = plan.before.get(node_id), plan.after.get(node_id)
        if after is None:
            return False
        if before is None:
            # A new test only repeats what its model already had.
            tested = after.get("attached_node")
            return not (tested in finding.files and tested in plan.before)
        if finding.rule == "reads-disabled-mart":
            return set(parents(before)) != set(parents(after))
        # A QUERY_TAG has its keys inside its text.
        changed = (
            f"{path} {text}" if "query_tag" in path else path
            for path, text in settings(before) ^ settings(after)
        )
        return any(word in place.lower() for place in changed for word in keywords(finding))

    return finding.narrowed(is_new)


def keywords(finding: Finding) -> list[str]:
    """A subject is as a rule a key, or `key=value`. These are not."""
    others = {
        "too-many-tags": ["meta", "tag", "label"],
        "two-teams": ["team"],
    }
    key = finding.subject.partition("=")[0].lower()
    return others.get(finding.rule) or [key, *(["group"] if key == "team" else [])]


def settings(node: Node) -> set[tuple[str, str]]:
    """Each value of its config, with a path such as `.config.meta.team`."""
    return set(flattened("", {key: node.get(key) for key in ("config", "meta", "group")}))


def flattened(path: str, value: Any) -> list[tuple[str, str]]:
    if isinstance(value, dict):
        return [pair for key, part in value.items() for pair in flattened(f"{path}.{key}", part)]
    return [] if value is None else [(path, repr(value))]
