"""Bills simulated queries as a warehouse would: by the second, until it suspends itself."""

from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from itertools import pairwise

from harness.history import Hour

HOUR = timedelta(hours=1)
AUTO_SUSPEND = timedelta(minutes=2)


def by_hour(start, end):
    """(hour, the fraction of it) for each hour that an interval touches."""
    while start < end:
        hour = start.replace(minute=0, second=0, microsecond=0)
        until = min(hour + HOUR, end)
        yield hour, (until - start) / HOUR
        start = until


def nine_places(quantity):
    return Decimal(f"{quantity:.9f}")


def meter_resource(resource, queries, per_hour, auto_suspend):
    events = []
    for number, query in enumerate(queries):
        executing_from = query.ended_at - timedelta(milliseconds=query.execution_ms)
        events += [(executing_from, False, number), (query.ended_at, True, number)]
    events.sort()
    events.append((events[-1][0] + auto_suspend, True, None))

    executing, work = set(), defaultdict(float)
    billed, busy = defaultdict(float), defaultdict(float)
    for (moment, is_end, number), (next_moment, *_) in pairwise(events):
        (executing.remove if is_end else executing.add)(number)
        running_until = next_moment if executing else min(next_moment, moment + auto_suspend)
        for hour, fraction in by_hour(moment, running_until):
            billed[hour] += per_hour * fraction
            busy[hour] += per_hour * fraction if executing else 0
            for sharing in executing:
                work[sharing] += per_hour * fraction / len(executing)

    return (
        [replace(query, work=nine_places(work[n])) for n, query in enumerate(queries)],
        [Hour(h, nine_places(billed[h]), nine_places(busy[h]), resource) for h in sorted(billed)],
    )


def meter(queries, units_per_hour, auto_suspend=AUTO_SUSPEND):
    """The queries with their work, and the billed hours of each resource in `units_per_hour`."""
    metered, hours = [], []
    for resource, per_hour in units_per_hour.items():
        if own := [query for query in queries if query.resource == resource]:
            own, own_hours = meter_resource(resource, own, per_hour, auto_suspend)
            metered += own
            hours += own_hours
    return metered, hours
