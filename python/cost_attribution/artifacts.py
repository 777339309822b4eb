"""Reads the JSON files that dbt writes."""

import json
from pathlib import Path
from typing import Any

from cost_attribution.errors import UserError

Node = dict[str, Any]

SECTIONS = (
    *("nodes", "sources", "unit_tests", "functions"),
    *("exposures", "metrics", "semantic_models", "saved_queries"),
)


def read_artifact(path: Path, schema: str) -> dict[str, Any]:
    """`schema` is as in the file's `dbt_schema_version`: `manifest` or `run-results`."""
    try:
        artifact: dict[str, Any] = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path} is not valid JSON ({error}). It may have been cut short, so get it again."
        ) from None
    if f"/{schema}/" not in str(value_at(artifact, "metadata.dbt_schema_version")):
        raise UserError(f"{path} is not a {schema.replace('-', '_')}.json that dbt wrote.")
    return artifact


def manifest_nodes(directory: Path) -> dict[str, Node]:
    manifest = read_artifact(directory / "manifest.json", "manifest")
    return {i: node for section in SECTIONS for i, node in (manifest.get(section) or {}).items()}


def value_at(node: Any, dotted_key: str) -> Any:
    for key in dotted_key.split("."):
        node = node.get(key) if isinstance(node, dict) else None
    return node
