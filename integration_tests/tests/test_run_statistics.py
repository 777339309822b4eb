"""The verdict's error rates and the rhythm of jobs, on seeded simulations in one dbt run."""

import math
import random
from collections import Counter
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import product

import pytest

from harness import REPOSITORY
from harness.history import Hour, default_comment
from harness.rows import pick, totals
from harness.runs import Runs

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]
MARTS = ["code_changes", "jobs", "cost_changes", "runs", "node_runs", "ledger"]

SUNDAY = datetime(2026, 3, 29)
CLOCK = SUNDAY + timedelta(hours=12, minutes=10)
RUNS_A_SIDE = 14
PERIODS = {
    "before": (date(2026, 3, 1), date(2026, 3, 13)),
    "after": (date(2026, 3, 17), date(2026, 3, 27)),
}
MODELS = {1: 200, 2: 100}


def student(generator, freedom):
    return generator.gauss() / math.sqrt(generator.gammavariate(freedom / 2, 2) / freedom)


# What multiplies a run's cost. The last is more noise than the promised detection covers.
NOISES = {
    "Log-normal, sigma 0.35": lambda g: g.lognormvariate(0, 0.35),
    "Log-t with 3 degrees of freedom, scale 0.25": lambda g: math.exp(0.25 * student(g, 3)),
    "One run in ten is at least 3 times as expensive (Pareto, 1.5)": lambda g: (
        g.lognormvariate(0, 0.2) * (3 * g.paretovariate(1.5) if g.random() < 0.1 else 1)
    ),
    "Log-normal, sigma 0.6": lambda g: g.lognormvariate(0, 0.6),
}


def edited_models(runs):
    """Every model is edited on the same night. Returns the bill."""
    generator, hours = random.Random(1), []
    for night in range(2 * RUNS_A_SIDE):
        start, billed = SUNDAY - timedelta(days=2 * RUNS_A_SIDE - night), 0
        is_after = night >= RUNS_A_SIDE
        for number, noise in enumerate(NOISES.values()):
            for factor, count in MODELS.items():
                for model in range(count):
                    cost = 10 ** (model % 4 - 3) * noise(generator) * (factor if is_after else 1)
                    step = f"m_{number}_{factor}_{model}", 1, {"work": round(Decimal(cost), 9)}
                    runs.run(f"night-{night}", start, step, code_hash=str(is_after))
                    billed += runs.queries[-1].work
        hours.append(Hour(start, billed, billed))
    return hours


# {model: its nights as (code, units of cost, the run's facts)}
FULL, DEV = {"full_refresh": "true"}, {"env": "dev"}
HISTORIES = {
    "refreshed": [("a", 1, {})] * 6 + [("b", 9, FULL)] * 8 + [("b", 1, {})] * 6,
    "always_refreshed": [("a", 8, FULL)] * 6 + [("b", 4, FULL)] * 6,
    "tried_in_dev": [("a", 1, {})] * 6 + [("b", 9, DEV)] * 6 + [("b", 1, {})] * 6,
    "reverted": [("a", 1, {})] * 6 + [("b", 2, {})] * 6 + [("a", 1, {})] * 4,
    "was_free": [("a", 0, {})] * 6 + [("b", 1, {})] * 6,
    "crept": [("a", 100, {})] * 6 + [("b", 104, {})] * 6,
}


def particular_models(runs):
    hours = []
    for hour, (name, nights) in enumerate(HISTORIES.items(), start=1):
        for night, (code, cost, facts) in enumerate(nights):
            start = SUNDAY + timedelta(days=night - len(nights), hours=hour)
            runs.run(f"{name}-{night}", start, (name, 1, {"work": cost}), code_hash=code, **facts)
            hours.append(Hour(start, cost, cost))
    return hours


def more_frequent_model(runs):
    """It goes from 4 runs to 8, at one unit each, and has a small untagged statement."""
    hours = []
    for period, runs_a_day in ("before", 1), ("after", 2):
        for day, turn in product(range(4), range(runs_a_day)):
            start = datetime.combine(PERIODS[period][0], time(20 + turn)) + timedelta(days=day)
            runs.run(f"frequent-{start}", start, ("frequent", 1, {"work": 1}))
            hours.append(Hour(start, 1, 1))
    stray = datetime.combine(PERIODS["before"][0], time(23))
    runs.query(stray, 1, work=1, text=default_comment("model.shop.frequent"))
    return [*hours, Hour(stray, Decimal("0.1"), Decimal("0.1"))]


def starts(hours, days=range(-35, 1), weekdays=range(7)):
    """In hours from Sunday's midnight. The clock is at 12.17."""
    return [24 * day + hour for day in days if (day - 1) % 7 in weekdays for hour in hours]


def at_random(count):
    generator = random.Random(2)
    return sorted(generator.uniform(-35 * 24, -48) for _ in range(count))


WEEKDAYS = range(5)
# {job: (its starts, the next that is expected, whether it is overdue)}
RHYTHMS = {
    "hourly": (starts(range(24)), 13, False),
    "hourly, stopped": (starts(range(24))[:-14], 10, True),
    "within its grace": (starts([11])[:-1], 11, False),
    "past its grace": (starts([9])[:-1], 9, True),
    "weekdays": (starts([6], weekdays=WEEKDAYS), 24 + 6, False),
    "weekdays, missed Friday": (starts([6], weekdays=WEEKDAYS)[:-1], -48 + 6, True),
    "weekdays, after a holiday": (
        [hour for hour in starts([6], weekdays=WEEKDAYS) if hour != -72 + 6],
        24 + 6,
        False,
    ),
    "office hours": (starts(range(9, 18), weekdays=WEEKDAYS), 24 + 9, False),
    "three set times": (starts([6, 9, 17]), 17, False),
    "Monday, Thursday and Friday": (starts([6], weekdays=[0, 3, 4]), 24 + 6, False),
    "weekly": (starts([6], weekdays=[2]), 72 + 6, False),
    "every 36 hours": (list(range(-720, 1, 36)), 36, False),
    "every 30 days": ([-24 * 70, -24 * 40, -24 * 10], 24 * 20, False),
    "sped up": (starts([12], range(-35, -2)) + starts(range(24), range(-2, 1)), 13, False),
    "slowed down": (starts(range(24), range(-20, -3)) + starts([2], range(-3, 1)), 24 + 2, False),
    "with a stray run": ([*starts([2]), 8.5], 24 + 2, False),
    "clocks changed": (starts([3], range(-35, 0)) + starts([2], [0]), 24 + 2, False),
    "only twice": ([-240, -216], None, False),
    "at random": (at_random(60), None, False),
}


def jobs(runs):
    def run(job, hour, status="success", **facts):
        start = SUNDAY + timedelta(hours=hour)
        step = "scheduled", 1, {"resource": "UNBILLED", "status": status}
        if start < CLOCK:
            runs.run(f"{job}-{hour}", start, step, job=job, **facts)

    for job, (hours, *_) in RHYTHMS.items():
        for hour in hours:
            run(job, hour)
    for hour in starts([2]):
        for minutes, command in (0, "seed"), (2, "run"), (4, "test"):
            run("steps", hour + minutes / 60, command=command)
        # On BigQuery, tests carry no URL and no command.
        run("checked", hour, "failed" if hour == 2 else "success", run_url=f"https://ci/{hour}")
        run("checked", hour + 2 / 60, command=None)
        run("pull requests", hour - 72, trigger="pull_request")
        run("retried", hour, "failed" if hour == 2 else "success")
        run("failing", hour, "failed" if hour > -48 else "success")
    run("retried", 2.25)


@pytest.fixture(scope="module")
def project(engine, new_project):
    periods = {name: [str(first), str(last)] for name, (first, last) in PERIODS.items()}
    project = new_project(prices=[{"unit": "credit", "price": 3}], compare=periods)
    runs = Runs()
    hours = edited_models(runs) + particular_models(runs) + more_frequent_model(runs)
    jobs(runs)
    engine.load(runs.queries, hours)
    project.attribute(CLOCK)
    return project


def test_the_verdict_has_the_error_rates_that_the_docs_give(project):
    verdicts = Counter(
        (*map(int, row["node_name"].split("_")[1:3]), row["verdict"])
        for row in project.mart("code_changes")
        if pick(row, "runs_before", "runs_after") == (RUNS_A_SIDE, RUNS_A_SIDE)
    )
    assert verdicts.total() == len(NOISES) * sum(MODELS.values())
    lines = []
    for number, noise in enumerate(NOISES):
        false_alarms = (
            verdicts[number, 1, "cheaper"] + verdicts[number, 1, "more_expensive"]
        ) / MODELS[1]
        caught = verdicts[number, 2, "more_expensive"] / MODELS[2]
        assert false_alarms <= 0.05, noise
        assert caught >= 0.9 or number == len(NOISES) - 1, noise
        lines.append(f"| {noise} | {false_alarms:.1%} | {caught:.0%} |")
    table = "\n".join(lines)
    assert table in (REPOSITORY / "docs" / "performance.md").read_text(encoding="utf-8"), table


def test_the_interval_is_the_one_in_the_tables(project):
    """For 14 and 14, a two-sided test at just under 5% leaves out 54 differences at each end."""
    (change,) = [row for row in project.mart("code_changes") if row["node_name"] == "m_0_2_3"]
    builds = f"from {project.relation('cost_attribution__node_runs')} where node_name = 'm_0_2_3'"
    costs = [row["cost"] for row in project.engine.rows(f"{builds} order by started_at")]
    differences = sorted(new - old for new in costs[RUNS_A_SIDE:] for old in costs[:RUNS_A_SIDE])
    assert pick(change, "change_low", "change_high") == (differences[54], differences[-55])
    assert float(change["change_per_run"]) == pytest.approx(float(sum(differences[97:99]) / 2))


def test_only_like_runs_are_compared(project):
    columns = "node_name", "code_hash", "cost_per_run_before", "cost_per_run_after", "verdict"
    changes = [row for row in project.mart("code_changes") if row["node_name"] in HISTORIES]
    assert sorted(pick(row, *columns) for row in changes) == [
        ("always_refreshed", "b", 24, 12, "cheaper"),
        ("crept", "b", 300, 312, "no_clear_change"),
        ("refreshed", "b", 3, 3, "no_clear_change"),
        ("reverted", "a", 6, 3, "too_few_runs"),
        ("reverted", "b", 3, 6, "more_expensive"),
        ("tried_in_dev", "b", 3, 3, "no_clear_change"),
        ("was_free", "b", 0, 3, "more_expensive"),
    ]


def test_each_nodes_drivers_sum_to_its_change_between_periods_of_unequal_length(project):
    expected = Counter()
    for row in project.mart("ledger"):
        for sign, (first, last) in zip((-1, 1), PERIODS.values(), strict=True):
            expected[row["node_id"]] += sign * row["cost"] * (first <= row["usage_date"] <= last)
    found = Counter(totals(project.mart("cost_changes"), "node_id", "amount"))
    assert len(found) > len(NOISES) * sum(MODELS.values())
    assert found == expected


def test_a_stray_untagged_statement_does_not_turn_more_runs_into_more_expensive_ones(project):
    changes = [row for row in project.mart("cost_changes") if row["node_name"] == "frequent"]
    assert totals(changes, "driver", "amount") == {
        "run_count": 12,
        "usage_per_run": Decimal("-0.3"),
    }


def hours_from_sunday(moment):
    return moment and (moment - SUNDAY) / timedelta(hours=1)


def test_each_rhythm_is_recognised(project):
    found = {
        job["job"]: (hours_from_sunday(job["next_expected_at"]), job["is_overdue"])
        for job in project.mart("jobs")
    }
    assert found == {job: rhythm[1:] for job, rhythm in RHYTHMS.items()} | {
        "steps": (24 + 2, False),
        "checked": (24 + 2, False),
        "retried": (24 + 2, False),
        "failing": (24 + 2, False),
        "pull requests": (None, False),
    }


def test_a_jobs_last_success_has_all_its_steps_and_no_failure(project):
    assert {
        job["job"]: (
            job["last_status"],
            hours_from_sunday(job["last_success_at"]),
            job["last_success_seconds"],
        )
        for job in project.mart("jobs")
        if job["job"] in ("steps", "checked", "retried", "failing")
    } == {
        "steps": ("success", 2, 300),
        "checked": ("failed", -24 + 2, 180),
        "retried": ("success", 2.25, 60),
        "failing": ("failed", -72 + 2, 60),
    }
