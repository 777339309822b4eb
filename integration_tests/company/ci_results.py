"""The files that dbt would leave in `target` after a pull request's simulated build."""

import json
from collections import defaultdict
from datetime import timedelta

from company.account import PROJECT
from company.draws import draws, spread
from company.project import node_file
from company.source import node_id, sql_of
from simulator.metering import to_datetime

# dbt's timing of a node includes its own work and its round trips, which no warehouse records.
DBT_SECONDS = 1


def write_results(directory, company, statements):
    """`statements` are those of one invocation. A node that was skipped is left out."""
    by_node = defaultdict(list)
    for statement in statements:
        by_node[statement.node].append(statement)
    results = []
    for name in filter(None, by_node):
        node, first, last = company.nodes[name], by_node[name][0], by_node[name][-1]
        own_time = timedelta(seconds=DBT_SECONDS * spread(draws(f"{first.key}/dbt")[0], 0.5))
        start, end = first.started_at, to_datetime(last.ended) + own_time
        times = {"started_at": f"{start.isoformat()}Z", "completed_at": f"{end.isoformat()}Z"}
        status = "pass" if node.kind == "test" else "success" if last.succeeded else "error"
        results.append(
            {
                "unique_id": node_id(node),
                "status": status,
                "timing": [{"name": "execute", **times}],
                "execution_time": (end - start).total_seconds(),
                "adapter_response": {"code": "SUCCESS", "rows_affected": last.rows_written},
            }
        )
        if node.kind != "test":
            path = directory / "run" / PROJECT / node_file(company, node)[0]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(sql_of(last))
    schema = "https://schemas.getdbt.com/dbt/run-results/v6.json"
    artifact = {"metadata": {"dbt_schema_version": schema}, "results": results}
    path = directory / "run_results.json"
    path.write_text(json.dumps(artifact | {"args": {"which": "build", "empty": False}}))
    return path
