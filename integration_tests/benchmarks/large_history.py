"""A busy account's simulated history, written in SQL because it runs to millions of statements."""

import json
from datetime import datetime, timedelta
from pathlib import Path

from harness.engines.duckdb import source_tables_sql

PER_DAY = 27_400
COMMENTS_MACRO = """
{% macro comments() %}
    {% set found = {} %}
    {% for id, node in graph.nodes.items() if node.package_name == 'shop' %}
        {% do found.update({id: cost_attribution.query_comment(node)}) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}
"""
# The SQL gives each simulated run its own values in place of these.
ORCHESTRATOR = {
    "DBT_COST_TAGS": "env=THE_ENV",
    "GITHUB_RUN_ID": "12345678901",
    "GITHUB_REPOSITORY": "acme/analytics",
    "GITHUB_JOB": "THE_JOB",
    "GITHUB_EVENT_NAME": "schedule",
    "GITHUB_SHA": "THE_COMMIT",
}


class LargeHistory:
    """The statements carry the comments that the package writes for the nodes of `project`."""

    def __init__(self, project, engine=None, per_day=PER_DAY, runs=12):
        project.write({"macros/comments.sql": COMMENTS_MACRO})
        self.engine, self.per_day, self.runs = engine or project.engine, per_day, runs
        self.comments = project.render("comments()", env=ORCHESTRATOR)

    def replace(self, end, statements):
        """Starts a new database with that many statements, the last of them just before `end`."""
        self.engine.path.unlink(missing_ok=True)
        with self.engine.connect() as connection:
            connection.execute(source_tables_sql())
        self.add(end - timedelta(days=statements / self.per_day), end)

    def add(self, start, end):
        with self.engine.connect() as connection:
            self.define_macros(connection)
            day = datetime(start.year, start.month, start.day)
            while day < end:
                connection.execute(
                    f"""
                    insert into cost_attribution_source.queries by name
                    from simulated_queries(timestamp '{day}', {self.per_day})
                    where started_at >= '{start}' and started_at < '{end}';
                    insert into cost_attribution_source.charges by name
                    from simulated_charges(timestamp '{day}')
                    where usage_hour >= '{start}' and usage_hour < '{end}'
                    """
                )
                day += timedelta(days=1)

    def define_macros(self, connection):
        connection.execute(
            "create temporary table nodes as select unnest(?) as node_id, unnest(?) as comment",
            [list(self.comments), list(self.comments.values())],
        )
        invocation_id = json.loads(next(iter(self.comments.values())))["invocation_id"]
        connection.execute("set variable invocation_id = ?", [invocation_id])
        connection.execute("set variable runs = ?", [self.runs])
        connection.execute(Path(__file__).with_suffix(".sql").read_text())
        connection.execute("set variable statements_per_run = (select count() from dbt_statements)")
