"""A warehouse whose system tables are late, repeat themselves, change their minds and forget."""

from dataclasses import replace
from datetime import timedelta
from decimal import ROUND_CEILING, Decimal
from random import Random

from harness.history import Hour, Service
from simulator.metering import HOUR, meter
from simulator.workload import simulate_queries

DAY = timedelta(days=1)
LATEST_ROW, LATEST_RESTATEMENT = 8 * DAY, 30 * DAY
# It outlasts the latest restatement and an outage, since no run can see what was never shown.
RETENTION = 42 * DAY
UNITS_PER_HOUR = {"TRANSFORMING": 8, "REPORTING": 2, "LOADING": 1}
# This resource tells neither a query's work nor an hour's busy part.
UNMEASURED = "LOADING"
RESTATEMENTS = ("higher", "lower", "repriced", "busy_withdrawn", "vanished", "refunded")
# Nine slot-seconds: every engine's system tables hold a multiple of it exactly.
QUANTUM = Decimal("0.0025")


def billable(quantity):
    return (Decimal(quantity) / QUANTUM).to_integral_value(ROUND_CEILING) * QUANTUM


class HostileWarehouse:
    """Its bill can be restated in any of `restatements`. Its feed of work may forget first."""

    def __init__(
        self, seed, first_day, days, restatements=RESTATEMENTS, work_retention=RETENTION - DAY
    ):
        self.random, self.restatements = Random(seed), restatements
        self.work_retention, self.days = work_retention, days
        self.database, self.service_kinds = "warehouse", ()
        queries, hours = meter(simulate_queries(self.random, first_day, days), UNITS_PER_HOUR)
        self.first_hour = min(hour.start for hour in hours)
        self.metered = {(hour.resource, hour.start) for hour in hours}
        # (the row, when it arrives, when its work arrives)
        self.query_rows = [row for query in queries for row in self.deliveries(query)]
        # For each hour, (when, the hour as it is billed from then on, or None)
        self.bills = [list(self.versions(hour)) for hour in hours + self.unused(hours, days)]

    def happens(self, chance):
        return self.random.random() < chance

    def lateness(self):
        return (LATEST_ROW if self.happens(0.15) else HOUR / 2) * self.random.random()

    def unused(self, hours, days):
        """Hours that are billed with no query: idle, busy with unseen queries, or unknown."""
        billed = {hour.start for hour in hours if hour.resource == "REPORTING"}
        starts = {self.first_hour + self.random.randrange(24 * days) * HOUR for _ in range(days)}
        return [
            Hour(start, Decimal(2), self.random.choice([Decimal(0), Decimal(1), None]), "REPORTING")
            for start in sorted(starts - billed)
        ]

    def deliveries(self, query):
        if query.resource == UNMEASURED:
            query = replace(query, work=None)
        work_at = query.ended_at + self.lateness()
        yield query, query.ended_at + self.lateness(), work_at
        if self.happens(0.08):
            longer_ms = self.random.choice([0, 1, 5_400_000])
            again = replace(query, execution_ms=query.execution_ms + longer_ms)
            yield again, again.ended_at + self.lateness(), work_at

    def versions(self, hour):
        price = Decimal("2.5") + Decimal(hour.start.toordinal() // 20 % 3) / 10
        hour = replace(
            hour,
            quantity=billable(hour.quantity),
            busy=None if hour.resource == UNMEASURED else hour.busy,
            columns={"list_price": price, "currency": "USD"},
        )
        end = hour.start + HOUR
        billed_at = end + self.lateness()
        yield billed_at, hour

        # The loss of the very first hour cannot be told from retention.
        if self.happens(0.2) and hour.start > self.first_hour + DAY:
            restated = {
                "higher": replace(hour, quantity=billable(hour.quantity * Decimal("1.25"))),
                "lower": replace(hour, quantity=billable(hour.quantity / 3)),
                "repriced": replace(hour, columns=hour.columns | {"list_price": price - 1}),
                "busy_withdrawn": replace(hour, busy=None),
                "vanished": None,
                "refunded": replace(hour, quantity=-hour.quantity, busy=None),
            }
            restated_at = end + LATEST_RESTATEMENT * self.random.random()
            kind = self.random.choice(self.restatements)
            if kind != "vanished":
                yield max(restated_at, billed_at), restated[kind]
            elif self.can_be_withdrawn(hour):
                yield max(restated_at, end + LATEST_ROW + DAY), None

    def can_be_withdrawn(self, hour):
        """Only one hour between two that stay is a restatement. Anything more is a gap."""
        beside = {(hour.resource, hour.start + side * HOUR) for side in (-1, 1)}
        return beside <= self.metered and hour.start.hour % 2 == 1

    def history(self, clock):
        """The queries and billed hours that have arrived by `clock`, with nothing forgotten."""
        queries = [
            query if work_at <= clock else replace(query, work=None)
            for query, arrives_at, work_at in self.query_rows
            if arrives_at <= clock
        ]
        known = ([hour for at, hour in versions if at <= clock] for versions in self.bills)
        return queries, [versions[-1] for versions in known if versions and versions[-1]]

    def services(self, clock):
        """A table's storage and upkeep, and a service of no table, on each day that has ended."""
        first = self.first_hour.replace(hour=0)
        days = [first + number * DAY for number in range(1, min(self.days, (clock - first).days))]
        table = f"{self.database}.raw.events"
        return [
            Service(kind, name, day + hour * HOUR, QUANTUM * (10 + day.day))
            for day in days
            for kind, name, hour in [
                ("upkeep", table, 3),
                ("other", "ALERTS", 5),
                ("storage", table, 0),
            ]
            if kind in self.service_kinds
        ]

    def system_tables(self, clock):
        """The part of that history that the warehouse still shows."""
        queries, hours = self.history(clock)
        queries = [
            query if query.started_at >= clock - self.work_retention else replace(query, work=None)
            for query in queries
            if query.started_at >= clock - RETENTION
        ]
        return queries, [hour for hour in hours if hour.start >= clock - RETENTION]
