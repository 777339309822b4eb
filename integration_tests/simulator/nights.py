"""Runs the attribution models night after night, and holds them to the bill and a fresh build."""

from contextlib import contextmanager
from datetime import date
from pprint import pprint

from harness.rows import totals
from harness.tables import bill_differences, read_tables, table_differences
from simulator.hostile import RETENTION
from simulator.workload import LOCAL_ZONE

FILES = {
    "models/orders.sql": "{{ config(meta={'team': 'data-platform'}) }} select 1 as id",
    "models/revenue.sql": "{{ config(meta={'team': 'finance'}) }} select 1 as id",
    "models/sessions.sql": "select 1 as id",
    "macros/die_if_asked.sql": """
        {% macro die_if_asked() %}
            {% if execute and env_var('DIE_BEFORE', '') == model.name %}
                {% do exceptions.raise_compiler_error('The run dies here.') %}
            {% endif %}
        {% endmacro %}
    """,
}
CONFIG = {"models": {"+pre-hook": "{{ die_if_asked() }}"}}
CLOSED_MARTS = ("cost_attribution__statements", "cost_attribution__focus")
RULES = [
    {"name": "dashboards", "match": {"tool": "looker"}, "set": {"team": "bi"}},
    {
        "name": "analysts",
        "match": {"user_name": "ANALYST"},
        "set": {"team": "finance"},
        "from": date(2026, 3, 1),
    },
]


def nightly_project(new_project, engine, first_day, **settings):
    """A project that uses every setting that moves money."""
    defaults = {
        "start_date": first_day,
        "prices": [
            {"unit": engine.unit, "price": 3, "from": date(2026, 3, 15)},
            {"unit": engine.storage_unit, "price": 23},
        ],
        "rules": RULES,
        "idle_policy": {"default": "proportional", "resources": {"REPORTING": "even"}},
        "invoices": [{"month": "2026-03", "amount": 2500.01}],
    }
    if engine.name != "duckdb":
        # Only DuckDB's simulated bill has list prices.
        defaults["prices"].insert(0, {"unit": engine.unit, "price": 2.5})
        defaults["delay_hours"] = None
    profile = {"settings": {"TimeZone": LOCAL_ZONE}} if engine.name == "duckdb" else {}
    return new_project(FILES, CONFIG, profile, **{"delay_hours": 8} | defaults | settings)


class Nights:
    """`warehouse` has `system_tables(clock)`, and `history(clock)`, of which nothing expires."""

    def __init__(self, project, warehouse):
        self.project, self.engine, self.warehouse = project, project.engine, warehouse
        self.clock = None
        self.fresh_builds = {}

    def move_to(self, clock):
        if clock != self.clock:
            shown = [use for use in self.services(clock) if use.start >= clock - RETENTION]
            self.engine.load(*self.warehouse.system_tables(clock), services=shown)
        self.clock = clock

    def services(self, clock):
        return self.warehouse.services(clock) if hasattr(self.warehouse, "services") else []

    def run(self, clock, *arguments, **options):
        self.move_to(clock)
        return self.project.attribute(clock, *arguments, **options)

    def run_only(self, clock, *models):
        self.move_to(clock)
        self.project.dbt("run", "-s", *models, clock=clock)

    def die_before(self, clock, model):
        outcome = self.run(clock, "--fail-fast", env={"DIE_BEFORE": model}, succeeds=False)
        assert "The run dies here." in outcome.output, outcome.output

    @contextmanager
    def root_config(self, config):
        models = self.project.config["models"]
        self.project.configure({"models": config})
        try:
            yield
        finally:
            self.project.config["models"] = models
            self.project.configure({})

    @contextmanager
    def undone(self):
        """Puts a DuckDB database back as it was. On any other engine the changes stay."""
        if self.engine.name != "duckdb":
            yield
            return
        clock, saved = self.clock, self.engine.path.read_bytes()
        try:
            yield
        finally:
            self.clock = clock
            self.engine.path.write_bytes(saved)

    def drop_archive(self):
        """The way to rebuild that docs/concepts.md describes."""
        self.engine.drop_schema(f"{self.project.schema}_cost_attribution")

    def fresh_marts(self):
        """The marts of one build from nothing, over a source that has forgotten nothing."""
        key = self.clock, str(self.project.vars)
        if key not in self.fresh_builds:
            with self.undone():
                self.drop_archive()
                self.engine.load(
                    *self.warehouse.history(self.clock), services=self.services(self.clock)
                )
                self.project.attribute(self.clock)
                self.fresh_builds = {key: read_tables(self.project, "marts")}
        return self.fresh_builds[key]

    def bill_differences(self):
        ledger = self.project.mart("ledger")
        compute = [
            row
            for row in ledger
            if row["allocated_by"] != "direct" or not self.services(self.clock)
        ]
        direct = totals(
            (row for row in ledger if row["allocated_by"] == "direct"), "usage_hour", "quantity"
        )
        billed = {use.start: use.quantity for use in self.services(self.clock)}
        found = bill_differences(compute, self.warehouse.history(self.clock)[1])
        return found | ({"services": (direct, billed)} if billed and direct != billed else {})

    def differences(self):
        """What is wrong after a completed run, against the bill and against a fresh build."""
        against_bill, marts = self.bill_differences(), read_tables(self.project, "marts")
        assert marts["cost_attribution__ledger"]
        fresh = self.fresh_marts()
        if "cost_attribution_closed_through" in self.project.vars:
            # A fresh build closes a month on today's usage, and so has no adjustments.
            marts, fresh = (
                {k: v for k, v in t.items() if k not in CLOSED_MARTS} for t in (marts, fresh)
            )
        found = against_bill | table_differences(marts, fresh)
        if found:
            pprint(found)
        return found
