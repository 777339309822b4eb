"""The nodes that `dbt list` selects. It only prints them, so a secret can mask part of a line."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from cost_attribution.artifacts import manifest_nodes, value_at
from cost_attribution.dbt import Dbt
from cost_attribution.dbt_secrets import MASK, as_dbt_prints, secret_values
from cost_attribution.errors import UserError


def list_nodes(dbt: Dbt, *selection: str, keys: Sequence[str] = ()) -> list[dict[str, Any]]:
    """The `unique_id` and other `keys` of each node that dbt's `selection` options select."""
    command = "list", *selection, "--output", "json", "--output-keys", "unique_id"
    with dbt.invoke(*command, *keys) as (output, _):
        if MASK not in output:
            lines = output.split("\n")
            return [json.loads(n) for n in lines if n[:2] == '{"' and '"unique_id"' in n]

    # The manifest is not masked. It is slow to write, so it is asked for only now.
    with dbt.invoke(*command, write_json=True) as (output, target_dir):
        nodes = manifest_nodes(target_dir)
    return [
        {key: value_at(nodes[node_id], key) for key in ("unique_id", *keys)}
        for node_id in printed_ids(output, list(nodes), secret_values())
    ]


def printed_ids(output: str, node_ids: list[str], secrets: list[str]) -> list[str]:
    """The ids whose lines, masked as dbt masks them, are in its output."""
    ids_by_line: dict[str, list[str]] = {}
    for node_id in node_ids:
        # dbt 2 writes no space after the colon.
        for space in (" ", ""):
            line = as_dbt_prints(f'{{"unique_id":{space}{json.dumps(node_id)}}}', secrets)
            ids_by_line.setdefault(line, []).append(node_id)

    start = as_dbt_prints('{"unique_id"', secrets)
    lines = Counter(n for n in output.split("\n") if n in ids_by_line or n.startswith(start))
    for line, count in lines.items():
        if len(ids_by_line.get(line, [])) != count:
            raise UserError(
                f"dbt listed a node as {line}, so which one it means is unknown. It masks the "
                "value of every DBT_ENV_SECRET_ variable. Give those that hold no secret "
                "another name."
            )
    return [node_id for line in lines for node_id in ids_by_line[line]]
