"""`plan --results` on a small simulated company, against its bill."""

import pytest

from company.generate import SMALL, generate
from company.pull_request_trial import LARGE, run_trial

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]


def test_large_increases_are_flagged_and_edits_that_change_nothing_are_not(tmp_path):
    """A guard against a worse method. The goals are for `make pull-requests` to measure."""
    outcomes = run_trial(generate(1, SMALL), tmp_path, count=24)
    large = [o for o in outcomes if o.is_doubled and o.model_increase >= LARGE]
    assert len(large) >= 5
    assert all(o.impact.total > 0 or o.impact.unknown for o in large)
    assert sum(o.is_close_to(o.model_increase) for o in large) >= len(large) / 2
    assert sum(o.is_flagged for o in outcomes if o.request.factor == 1) <= 1
