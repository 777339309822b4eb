"""Half a simulated year with one case of each rule of advice, some of which is then followed.

Each case has a warehouse of its own, on which a minute costs 0.1 credits. Nothing is random.
"""

from datetime import datetime, timedelta
from decimal import Decimal

from harness.history import Query, Service, commented
from simulator.metering import meter

FIRST_DAY, ACTED_ON = datetime(2026, 1, 1), datetime(2026, 5, 12)
LISTED_AT, CLOCK = datetime(2026, 5, 8, 12), datetime(2026, 6, 29, 12)
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
# In a job of two threads, `wide` takes one for 12 of the 24 minutes.
PARTS = {f"part_{n}": minute for n, minute in enumerate([0, 6, 12, 12, 18, 18])}
OFTEN = ["often_a", "often_b", "often_c"]
BRANCH = {"trunk": None, "left": "trunk", "right": "trunk"}
CI_TABLES = [f"dbt_pr_{number}.{name}" for number in (7, 8) for name in ("left", "right")]
CI_READS = ["dbt_pr_8.left", "dbt_pr_7.ri*"]
# These wait ten minutes before they suspend. Only the first is ever told to wait less.
SLOW = ["sleepy", "adaptive", "interactive"]
READ_DAILY = [*PARTS, *OFTEN, "tried_in_ci", "checked", "growing", "slower", "flaky", "refreshed"]
RARELY_READ = ["wide", "quarterly", "monthly", "related", "crawled", "kept", "closing", "stopped"]


def model(parent=None, materialized="table", meta=None):
    source = f" from {{{{ ref('{parent}') }}}}" if parent else ""
    return f"{{{{ config(materialized='{materialized}', meta={meta or {}}) }}}} select 1{source}"


def files():
    models = {name: model() for name in (*READ_DAILY, *RARELY_READ)}
    models |= {name: model(parent) for name, parent in BRANCH.items()}
    models["refreshed"] = model(materialized="incremental")
    models["stopped"] = model(meta={"team": "ops"})
    related = {"relationships": {"arguments": {"to": "ref('related')", "field": "id"}}}
    tested = {"name": "flaky", "columns": [{"name": "id", "data_tests": [related]}]}
    return {f"models/{name}.sql": sql for name, sql in models.items()} | {
        "models/tested.yml": {"models": [tested]},
        "tests/is_valid.sql": "select * from {{ ref('checked') }}",
    }


class History:
    def __init__(self, database, schema):
        self.database, self.schema = database, f"{database}.{schema}"
        self.queries = []
        for number in range((CLOCK - FIRST_DAY).days + 1):
            day = FIRST_DAY + number * DAY
            self.unread_models(day)
            self.schedules(day)
            self.builds(day)
            self.readers(day)
            self.timers(day)
        self.build("left", datetime(2026, 5, 1, 10), 500, "branch")
        for hour, table in enumerate(CI_TABLES):
            name, target = table.partition(".")[2], f"{database}.{table}"
            self.build(name, datetime(2026, 2, 1, hour), 1, "ci", env="ci", target=target)

    def add(self, case, start, minutes, **details):
        number, ms = len(self.queries), minutes * 60_000
        self.queries.append(Query(f"q{number}", start, ms, resource=f"WH_{case}", **details))

    def build(self, name, run_at, minutes, case=None, after=0, target=None, details=None, **tags):
        """The node starts `after` so many minutes of its run."""
        case = case or name
        payload = {"app": "dbt", "cost_tags_version": "1", "env": "prod", "command": "build"}
        payload |= {"node_id": f"model.shop.{name}", "code_hash": "first", "materialized": "table"}
        text = commented(payload | {"invocation_id": f"{case}{run_at:%m%d%H%M}"} | tags)
        details = {"text": text, "target_relation": target} | (details or {})
        self.add(case, run_at + after * MINUTE, minutes, **details)

    def unread_models(self, day):
        night = day.replace(hour=2)
        self.build("wide", night, 12, "threads")
        for name, minute in PARTS.items():
            self.build(name, night, 6, "threads", after=minute)
        for number, name in enumerate(BRANCH if day < ACTED_ON else ()):
            self.build(name, night, 10, "branch", after=10 * number)
        for name in "quarterly", "monthly", "related", "crawled", "kept":
            self.build(name, night, 10)

    def schedules(self, day):
        for hour in range(0, 24, 3) if day < ACTED_ON else [6]:
            for number, name in enumerate(OFTEN):
                self.build(name, day.replace(hour=hour), 1, "often", after=number, job="often")
        self.build("tried_in_ci", day.replace(hour=2), 2)
        for hour in range(9, 17):
            self.build("tried_in_ci", day.replace(hour=hour), 5, "ci", env="ci")
        for hour in (5, 14) if day.day <= 3 else ():
            self.build("closing", day.replace(hour=hour), 1, job="month_end")
        if day <= LISTED_AT - 2 * DAY:
            self.build("stopped", day.replace(hour=4), 1, job="export", team="ops")

    def builds(self, day):
        night, is_sunday = day.replace(hour=2), day.weekday() == 6
        self.build("checked", night, 10)
        for hour in range(3, 24, 4):
            test = {"node_id": "test.shop.is_valid", "materialized": "test"}
            self.build("is_valid", day.replace(hour=hour), 2, **test)
        if day < ACTED_ON:
            self.build("growing", night, 30, details={"rows_written": day.toordinal()})
        else:
            self.build("growing", night, 40, materialized="incremental")
        is_edited = day >= datetime(2026, 4, 24)
        self.build("slower", night, 20 if is_edited else 10, code_hash=f"v{is_edited:d}")
        if is_sunday:
            self.build("flaky", night - 50 * MINUTE, 6, details={"status": "failed"})
        self.build("flaky", night, 10)
        refresh = {"full_refresh": "true"} if is_sunday else {}
        self.build(
            "refreshed", night, 16 if is_sunday else 2, materialized="incremental", **refresh
        )

    def readers(self, day):
        names = [*READ_DAILY, "closing", "stopped", *["monthly"] * (day.day == 1)]
        names += ["quarterly"] * (f"{day:%m-%d}" in ("02-19", "05-19"))
        reads = [
            *(f"{self.schema}.{name}" for name in names),
            *(f"{self.database}.{table}" for table in CI_READS),
        ]
        self.add("bi", day.replace(hour=8, minute=30), 1, user="LOOKER", reads=tuple(reads))
        every_table = (f"{self.schema}.{name}" for name in (*READ_DAILY, *RARELY_READ, *BRANCH))
        self.add("bi", day.replace(hour=20), 1, user="CATALOG_1", reads=tuple(every_table))
        for hour in range(0, 24, 4):
            for case in SLOW:
                self.add(case, day.replace(hour=hour), 1 + hour // 4, user="ANALYST")
            if day < LISTED_AT - 18 * DAY:
                self.add("retired", day.replace(hour=hour), 1 + hour // 4, user="ANALYST")

    def timers(self, day):
        """People work from 08:00 to 18:00."""
        screen = 'select 1\n-- {"client":"Metabase","dashboardId":7}'
        for hour in range(24):
            start = day.replace(hour=hour)
            if 8 <= hour < 18:
                self.add("office", start + day.toordinal() % 50 * MINUTE, 1, user="ANALYST")
            for minute in (0, 30) if day < ACTED_ON or 7 <= hour <= 18 else ():
                self.add("screen", start + minute * MINUTE, 1, user="METABASE", text=screen)
            for shape in "tile_a", "tile_b":
                self.add("tiles", start, 1, user="LOOKER", shape=shape)
            self.add("sync", start, 1, user="LOADER", shape="poll")
            # It ran twice as often until ten days before the advice.
            for minute in (0, 30) if day < LISTED_AT - 10 * DAY else (0,):
                self.add("slowed", start + minute * MINUTE, 1, user="WALL", shape="slowed")
        if day.weekday() < 5:
            self.add("sync", day + 30 * MINUTE, 1, user="LOADER", statement_type="MERGE")
        # A script's burst outnumbers the people, and is still only one sender.
        for number in range(11 + day.toordinal() % 28):
            self.add("office", day.replace(hour=12, second=number), 1 / 60, user="SCRIPT")

    def until(self, clock, since=FIRST_DAY):
        """(queries, billed hours, storage)."""
        groups = {}
        for query in self.queries:
            is_tuned = query.resource == "WH_sleepy" and query.started_at >= ACTED_ON
            is_slow = query.resource[3:] in (*SLOW, "retired") and not is_tuned
            if since <= query.started_at and query.ended_at < clock:
                groups.setdefault((query.resource, 10 if is_slow else 1), []).append(query)
        queries, hours = [], []
        for (resource, minutes), own in groups.items():
            metered, billed = meter(own, {resource: 6}, minutes * MINUTE)
            queries, hours = queries + metered, hours + billed
        stored = [
            Service("storage", f"{self.database}.{table}", since + number * DAY, Decimal("0.1"))
            for table in CI_TABLES
            for number in range((clock - since).days)
        ]
        return queries, hours, stored
