"""A hundred simulated days, made by sending the shop's real statements again at invented times."""

import calendar
import hashlib
import json
import random
import re
import uuid
from datetime import timedelta
from decimal import Decimal

from harness.history import Query, Service, commented, replay
from simulator.metering import meter

DAYS = 100
CREDITS_PER_HOUR = {"TRANSFORMING": 16, "REPORTING": 2, "LOADING": 1, "DASHBOARDS": 1}
COMMENT = re.compile(r"^\s*/\* (\{.*\}) \*/")

# The typical seconds of a node's main statement.
SECONDS = {
    "sessions": 1100,
    "channel_funnel": 480,
    "customer_lifetime_value": 620,
    "orders": 400,
    "revenue_by_day": 150,
    "customers": 110,
    "product_prices": 90,
    "legacy_attribution": 330,
    "page_view_history": 420,
}
OTHER_NODE_SECONDS = 8
ORDER = [
    "raw_",
    "stg_",
    "product",
    "orders",
    "sessions",
    "customers",
    "customer_",
    "channel",
    "revenue",
]

# The planted story, which docs/runs.md and docs/savings.md tell. Each figure is so many days ago.
# {model: (when its code changed, the commit, what that did to its time)}
CODE_CHANGES = {
    "customers": (20, "3c1f09be", 1.0),
    "sessions": (8, "a94e77d2", 0.4),
    "customer_lifetime_value": (7, "f05b6c31", 2.0),
}
FIRST_COMMIT = "71d2e8a0"
# {model: (the pull request that changed it, how often CI built that on the day before)}
PULL_REQUESTS = {"customers": (398, 1), "sessions": (407, 3), "customer_lifetime_value": (412, 2)}
CI_DATA_SHARE = 0.1
MORE_OFTEN_SINCE = 7
FAILED_ON, FAILED_NODE = 4, "orders"
LAST_EXPORT = 6
SPIKE_ON = 3
# The model that nobody reads, the one that only grows, and the one that keeps failing.
UNREAD, GROWING, FLAKY = "legacy_attribution", "page_view_history", "product_prices"
READ_MODELS = ("channel_funnel", "customer_lifetime_value", "customers", GROWING, "sessions")
AUTO_SUSPEND_MINUTES = {"TRANSFORMING": 1, "REPORTING": 10, "LOADING": 1, "DASHBOARDS": 5}
# {table: its TiB}
STORED = {
    "analytics.sessions": 1.8,
    f"analytics.{GROWING}": 2.6,
    f"analytics.{UNREAD}": 0.7,
    "raw.events": 0.4,
}

LOOKER = """select 1\n-- Looker Query Context '{"user_id":7}'"""
# (user, warehouse, statements on a weekday, their typical seconds, the hours, the text)
OTHER_USERS = [
    ("LOOKER", "REPORTING", 60, 40, (8, 18), LOOKER),
    ("ANALYST", "REPORTING", 12, 120, (9, 17), "select 1"),
    ("FIVETRAN", "LOADING", 24, 200, (0, 24), "copy into raw.orders"),
]

# {a Metabase dashboard's number: (the hours at which it loads, its cards' typical seconds)}
# The second is on a wall screen, which nobody switches off at night.
DASHBOARDS = {
    12: ([8.55, 11.2, 15.7], {"revenue_by_day": 50, "customer_lifetime_value": 110}),
    31: ([half / 2 for half in range(48)], {"sessions": 25}),
}


def shape_of(*parts):
    """Stands for the warehouse's hash of a query without its literals."""
    return hashlib.md5(repr(parts).encode()).hexdigest()


def statements_by_node(statements):
    """{node name: (its longest SQL, its comment)}, in an order that dbt could run them in."""
    nodes = {}
    for statement in statements:
        comment = COMMENT.search(statement["sql"])
        payload = json.loads(comment[1]) if comment else {}
        if "node_id" in payload:
            name, sql = payload["node_id"].split(".")[2], statement["sql"][comment.end() :]
            if len(sql) > len(nodes.get(name, [""])[0]):
                nodes[name] = sql, payload

    def turn(name):
        return next(
            (n for n, start in enumerate(ORDER) if name.startswith(start)), len(ORDER)
        ), name

    return {name: nodes[name] for name in sorted(nodes, key=turn)}


class Simulation:
    def __init__(self, statements):
        self.random = random.Random()
        self.nodes = statements_by_node(statements)
        self.queries = []

    def new_id(self):
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))

    def add(self, start, seconds, text, **details):
        execution_ms = int(1000 * seconds * self.random.lognormvariate(0, 0.15))
        queued_ms = int(1000 * self.random.expovariate(1 / 3))
        query_id = f"simulated-{self.new_id()}"
        self.queries.append(
            Query(query_id, start, execution_ms, None, queued_ms, text=text, **details)
        )
        return self.queries[-1].ended_at

    def dbt_run(self, start, names, scale=1.0, days_ago=0, fails_at=None, **facts):
        """Runs the code as it was `days_ago`."""
        commits = [commit for day, commit, _ in CODE_CHANGES.values() if day >= days_ago]
        facts |= {"invocation_id": self.new_id(), "git_sha": [FIRST_COMMIT, *commits][-1]}
        for name in names:
            sql, payload = self.nodes[name]
            seconds = scale * SECONDS.get(name, OTHER_NODE_SECONDS)
            changed_on, commit, factor = CODE_CHANGES.get(name, (DAYS, None, 1))
            if days_ago > changed_on:
                payload = payload | {"code_hash": commit[::-1]}
            else:
                seconds *= factor
            status = "failed" if name == fails_at else "success"
            rows = 900_000_000 - 2_000_000 * days_ago if name == GROWING else 0
            text = commented(payload | facts, sql)
            start = self.add(start, seconds, text, status=status, rows_written=rows)
            if name == fails_at:
                break

    def jobs(self, midnight, days_ago):
        def run(job, hour, names, trigger="schedule", **options):
            facts = {"job": job, "trigger": trigger, "days_ago": days_ago}
            facts |= {"selector": names[0]} if len(names) == 1 else {}
            self.dbt_run(midnight + timedelta(hours=hour), names, **facts, **options)

        everything = list(self.nodes)
        run("nightly", 2.1, everything, fails_at=FAILED_NODE if days_ago == FAILED_ON else None)
        if days_ago == FAILED_ON:
            run("nightly", 4.1, everything[everything.index(FAILED_NODE) :], trigger="manual")
        for hour in range(0, 24, 3) if days_ago <= MORE_OFTEN_SINCE else [12]:
            run("revenue_refresh", hour, ["revenue_by_day"])
        if days_ago >= LAST_EXPORT:
            run("marketing_export", 6.25, ["channel_funnel"])
        if midnight.weekday() < 5:
            fails = midnight.weekday() in (0, 3)
            run("price_history", 7.25, [FLAKY], fails_at=FLAKY if fails else None)
            if fails:
                run("price_history", 7.75, [FLAKY], trigger="manual")

    def pull_requests(self, midnight, days_ago):
        for name, (number, pushes) in PULL_REQUESTS.items():
            for push in range(pushes if days_ago == CODE_CHANGES[name][0] + 1 else 0):
                facts = {"env": "ci", "target_name": "ci", "selector": "state:modified"}
                facts |= {"job": "CI/dbt", "trigger": "pull_request", "pull_request": str(number)}
                facts["run_url"] = (
                    f"https://github.example.com/shop/dbt/actions/runs/{number}{push}"
                )
                start = midnight + timedelta(hours=13.5 + push)
                self.dbt_run(start, [name], CI_DATA_SHARE, days_ago - 1, **facts)

    def day(self, midnight, days_ago):
        # The story's noise is then the same on whichever weekday the demo is run.
        self.random.seed(days_ago)
        self.jobs(midnight, days_ago)
        is_weekday = midnight.weekday() < 5
        for _ in range(self.random.randint(1, 4) if is_weekday else 0):
            start = midnight + timedelta(hours=self.random.uniform(9, 17))
            name = self.random.choice(list(SECONDS)[:7])
            self.dbt_run(start, [name], 0.2, env="dev", target_name="dev", selector=name)
        for user, resource, count, seconds, hours, text in OTHER_USERS:
            for _ in range(count if is_weekday or user == "FIVETRAN" else count // 6):
                start = midnight + timedelta(hours=self.random.uniform(*hours))
                reads = (
                    (f"analytics.{self.random.choice(READ_MODELS)}",)
                    if resource == "REPORTING"
                    else ()
                )
                details = {"user": user, "resource": resource, "reads": reads}
                shape = shape_of(user, start if user == "ANALYST" else reads)
                self.add(start, seconds, text, shape=shape, **details)
        morning = midnight + timedelta(hours=8.5)
        self.add(
            morning,
            20,
            LOOKER,
            user="LOOKER",
            resource="REPORTING",
            reads=("analytics.revenue_by_day",),
            shape=shape_of("morning"),
        )
        if days_ago == SPIKE_ON:
            self.add(
                midnight + timedelta(hours=1),
                16 * 3600,
                "copy into raw.events",
                user="FIVETRAN",
                resource="LOADING",
                shape=shape_of("resync"),
            )
        self.dashboards(midnight)

    def dashboards(self, midnight):
        for number, (hours, cards) in DASHBOARDS.items():
            comment = json.dumps({"client": "Metabase", "dashboardId": number})
            for hour in hours:
                for model, seconds in cards.items():
                    self.add(
                        midnight + timedelta(hours=hour),
                        seconds,
                        f"select * from {model}\n-- {comment}",
                        user="METABASE",
                        resource="DASHBOARDS",
                        shape=shape_of(number, model),
                    )


def simulate(statements, now):
    """Queries and billed hours up to `now`, ending with `statements` as dbt really sent them."""
    simulation = Simulation(statements)
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    for days_ago in range(DAYS, -1, -1):
        simulation.day(today - timedelta(days=days_ago), days_ago)
        simulation.pull_requests(today - timedelta(days=days_ago), days_ago)
    queries = [query for query in simulation.queries if query.ended_at < now]

    start = now - timedelta(minutes=5)
    for statement in statements:
        queries.append(replay(statement, start, 20))
        start = queries[-1].ended_at
    metered, hours = [], []
    for resource, per_hour in CREDITS_PER_HOUR.items():
        suspend = timedelta(minutes=AUTO_SUSPEND_MINUTES[resource])
        own_queries, own_hours = meter(queries, {resource: per_hour}, suspend)
        metered += own_queries
        hours += own_hours
    return metered, hours


def services(now):
    """Each day's storage, and the clustering of one table."""
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    for days_ago in range(DAYS, 0, -1):
        day = today - timedelta(days=days_ago)
        month_days = calendar.monthrange(day.year, day.month)[1]
        for table, tib in STORED.items():
            yield Service("storage", table, day, Decimal(f"{tib / month_days:.9f}"))
        yield Service("upkeep", "analytics.sessions", day + timedelta(hours=4), Decimal("0.6"))
