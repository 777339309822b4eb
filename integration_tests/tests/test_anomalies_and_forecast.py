"""The error rates of `anomalies` and `forecast`, on simulated daily cost with log-normal noise."""

from datetime import datetime, timedelta
from decimal import Decimal
from random import Random

import pytest

from harness import REPOSITORY
from harness.history import Hour
from harness.rows import index

pytestmark = pytest.mark.engines("duckdb")

PAGE = REPOSITORY / "docs" / "performance.md"
FIRST, CLOCK, END = datetime(2026, 1, 1), datetime(2026, 9, 16, 12), datetime(2026, 10, 1)
DAYS = [FIRST + timedelta(days=number) for number in range((END - FIRST).days)]
JUDGED = [
    day.date() for day in DAYS if FIRST + timedelta(days=60) <= day < CLOCK - timedelta(days=1)
]


def series(random, sigma, factor=lambda day: 1):
    level, weekend = random.uniform(50, 500), random.uniform(0.4, 1)
    return {
        day: level
        * (weekend if day.weekday() >= 5 else 1)
        * factor(day)
        * random.lognormvariate(0, sigma)
        for day in DAYS
    }


def spike_days(number):
    return set(DAYS[61 + number :: 23])


def step_on(first, size):
    return lambda day: size if day >= first else 1


@pytest.fixture(scope="module")
def trial(engine, new_project):
    """Each resource is a service of its own, tagged with a team of the same name."""
    random, costs = Random(1), {}
    for sigma in 0.15, 0.35:
        for n in range(20):
            costs[f"quiet{sigma}-{n}"] = series(random, sigma)
            costs[f"spiky{sigma}-{n}"] = series(
                random, sigma, lambda day, n=n: 1 + (day in spike_days(n))
            )
    for n in range(200):
        costs[f"steady-{n}"] = series(random, 0.15)
    for n in range(60):
        costs[f"stepped-{n}"] = series(random, 0.15, step_on(datetime(2026, 9, 2 + n % 9), 1.6))
    costs["step"] = series(random, 0.05, step_on(datetime(2026, 6, 3), 3))
    costs["monthly"] = series(random, 0.05, lambda day: 5 if day.day == 5 else 1)
    costs["trivial"] = {day: 3 if day == datetime(2026, 6, 3) else 0.1 for day in DAYS}
    costs["filling"] = {day: 100 if day < CLOCK - timedelta(days=1) else 5 for day in DAYS}

    hours = [
        Hour(
            day,
            Decimal(f"{cost:.6f}"),
            None,
            name,
            {"service": "app", "tags": f'{{"team": "{name}"}}'},
        )
        for name, by_day in costs.items()
        for day, cost in by_day.items()
        if day < CLOCK
    ]
    project = new_project(prices=[{"unit": "credit", "price": 1}])
    engine.load([], hours)
    project.dbt(
        "run", "-s", "+cost_attribution__anomalies", "+cost_attribution__forecast", clock=CLOCK
    )
    project.costs = costs
    project.found = {(row["resource_name"], row["usage_date"]) for row in project.mart("anomalies")}
    return project


def rates(trial, sigma):
    """False alarms a month on five resources, and the share of doubled days that are found."""
    alarms = sum(name.startswith(f"quiet{sigma}") and day in JUDGED for name, day in trial.found)
    spikes = [
        (f"spiky{sigma}-{n}", day.date())
        for n in range(20)
        for day in spike_days(n)
        if day.date() in JUDGED
    ]
    return alarms / 4 / len(JUDGED) * 30, sum(spike in trial.found for spike in spikes) / len(
        spikes
    )


def test_anomalies_are_found_with_few_false_alarms(trial):
    alarms, found = rates(trial, 0.15)
    assert alarms <= 1
    assert found >= 0.95
    rows = [
        "| {} | {:.1f} | {:.0%} |".format(sigma, *rates(trial, sigma)) for sigma in (0.15, 0.35)
    ]
    assert "\n".join(rows) in PAGE.read_text(encoding="utf-8"), rows


@pytest.mark.parametrize(
    ("name", "days"),
    [("step", ["2026-06-03"]), ("monthly", []), ("trivial", []), ("filling", [])],
)
def test_a_step_is_reported_once_and_routine_cost_never(trial, name, days):
    assert [str(day) for day in [*JUDGED, CLOCK.date()] if (name, day) in trial.found] == days


def backtest(trial, prefix):
    """How often the range holds, and the errors of the forecast and of a straight line."""
    forecasts, held, errors, straight_errors = index(trial.mart("forecast"), "team"), [], 0, 0
    for name, by_day in trial.costs.items():
        if name.startswith(prefix):
            month = [cost for day, cost in by_day.items() if day.month == 9]
            row, actual = forecasts[name], sum(month)
            held.append(row["forecast_low"] <= actual <= row["forecast_high"])
            errors += abs(float(row["forecast_cost"]) - actual) / actual
            straight_errors += abs(sum(month[:16]) / 16 * 30 - actual) / actual
    return sum(held) / len(held), errors / len(held), straight_errors / len(held)


def test_the_range_holds_four_times_in_five_and_the_forecast_beats_a_straight_line(trial):
    held, error, straight_error = backtest(trial, "steady")
    assert 0.72 <= held <= 0.88
    assert error < straight_error
    _, error, straight_error = backtest(trial, "stepped")
    assert error < straight_error
    rows = [
        "| {:.0%} | {:.1%} | {:.1%} |".format(*backtest(trial, name))
        for name in ("steady", "stepped")
    ]
    assert [row for row in rows if row not in PAGE.read_text(encoding="utf-8")] == []
