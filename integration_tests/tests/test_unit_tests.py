"""dbt's unit tests of allocation and rounding.

They are kept out of the package, where every `dbt build` of its users would run them.
"""

import shutil

import pytest
import yaml

from harness import REPOSITORY

UNIT_TESTS = REPOSITORY / "integration_tests" / "unit_tests"


@pytest.mark.engines("duckdb")
def test_the_unit_tests_pass(engine, new_project, tmp_path):
    project = new_project()
    project.package = tmp_path
    for folder in "macros", "models", "tests":
        shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    shutil.copy(REPOSITORY / "dbt_project.yml", tmp_path)
    shutil.copytree(UNIT_TESTS, tmp_path / "models" / "unit_tests")

    # A unit test takes the types of its inputs from their tables.
    engine.load([], [])
    inputs = "+int_cost_attribution__usage_lines", "+int_cost_attribution__edited_builds"
    project.dbt("run", "-s", *inputs, "--empty")
    project.dbt("test", "-s", "test_type:unit")
    results = project.artifact("run_results.json")["results"]
    assert {result["unique_id"].rpartition(".")[2]: result["status"] for result in results} == {
        test["name"]: "pass"
        for path in UNIT_TESTS.glob("*.yml")
        for test in yaml.safe_load(path.read_text())["unit_tests"]
    }
