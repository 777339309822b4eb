"""The package parses cleanly for every warehouse."""

import pytest

from harness import OFFLINE_TARGETS
from harness.tables import built_models

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.tagging]


@pytest.mark.slow
@pytest.mark.parametrize("warehouse", OFFLINE_TARGETS)
def test_parsing_warns_of_nothing_and_configures_the_models(new_project, warehouse):
    project = new_project({"models/orders.sql": "select 1 as id"})
    outputs = {"prod": {"type": warehouse} | OFFLINE_TARGETS[warehouse]}
    project.write({"profiles.yml": {"shop": {"target": "prod", "outputs": outputs}}})

    output = project.dbt("parse", "--warn-error", "--show-all-deprecations").output
    assert "deprecat" not in output.lower().replace("version of dbt is deprecated", "")
    assert set(built_models(project, "archive").values()) == {"archive"}
    assert set(built_models(project, "marts").values()) == {"table", "view"}
