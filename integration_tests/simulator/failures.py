"""Things that happen to a night's run. Each ends with a completed run at `clock`."""

from dataclasses import replace
from datetime import timedelta

from harness.tables import built_models, read_tables, table_differences

ARCHIVE = "cost_attribution__archive_"
# What a root project can set for every model, and that the archive must refuse.
REFUSED_CONFIGS = [("+materialized", kind) for kind in ("table", "incremental", "view")]
# And what would harm an incremental model of dbt's own.
IGNORED_CONFIGS = {
    "+full_refresh": True,
    "+incremental_strategy": "append",
    "+unique_key": "usage_date",
    "+on_schema_change": "fail",
    "+incremental_predicates": ["1 = 0"],
    "+merge_update_columns": ["revision"],
    "+not_matched_by_source_action": "delete",
}


def a_second_run(nights, clock):
    nights.run(clock)
    nights.run(clock)


def hourly_runs(nights, clock):
    for hours_before in 2, 1, 0:
        nights.run(clock - timedelta(hours=hours_before))
        assert nights.bill_differences() == {}


def a_killed_run(nights, clock, model="int_cost_attribution__shared_allocations"):
    nights.die_before(clock - timedelta(hours=5), model)
    nights.run(clock)


def a_retry(nights, clock):
    nights.die_before(clock, "int_cost_attribution__daily_usage")
    nights.project.dbt("retry", clock=clock)


def a_run_that_skips_a_model(nights, clock):
    nights.run(clock, "--exclude", f"{ARCHIVE}queries")
    nights.run(clock)


def marts_built_from_stale_inputs(nights, clock):
    nights.run_only(clock, f"+{ARCHIVE}charges", f"{ARCHIVE}queries")
    nights.run_only(clock, "int_cost_attribution__daily_usage+")
    nights.run(clock)


def one_model_per_invocation(nights, clock):
    for model in built_models(nights.project):
        nights.run_only(clock, model)


def a_full_refresh(nights, clock):
    nights.run(clock, "--full-refresh")


def assert_archive_is_untouched_by(nights, run):
    before = read_tables(nights.project, "archive")
    run()
    assert table_differences(read_tables(nights.project, "archive"), before) == {}


def empty_and_sampled_runs(nights, clock):
    def run():
        nights.run(clock, "--sample", "3 days")
        nights.project.dbt("build", "-s", "attribution", "--empty", "--full-refresh", clock=clock)

    marts = read_tables(nights.project, "marts")
    assert_archive_is_untouched_by(nights, run)
    assert table_differences(read_tables(nights.project, "marts"), marts) == {}
    nights.run(clock)


def assert_config_is_refused(nights, clock, name, value):
    def run():
        with nights.root_config({name: value}):
            output = nights.run(clock, "--full-refresh", succeeds=False).output
        assert f"Your dbt_project.yml sets `{name}: " in output, output
        # Another warehouse's staging is refused too, and not sent to fail on its syntax.
        assert output.count("Compilation Error in model") == output.count(" Error in model"), output

    assert_archive_is_untouched_by(nights, run)


def refused_configs(nights, clock):
    for name, value in REFUSED_CONFIGS:
        assert_config_is_refused(nights, clock, name, value)
    # dbt runs no ephemeral model, so there is none to refuse.
    with nights.root_config({"+materialized": "ephemeral"}):
        before = nights.project.mart("archive_queries")
        nights.run(clock)
        assert nights.project.mart("archive_queries") == before
    nights.run(clock)


def harmless_configs(nights, clock):
    with nights.root_config(IGNORED_CONFIGS):
        nights.run(clock)


def a_resource_missing_for_a_night(nights, clock):
    queries, hours = nights.warehouse.system_tables(nights.clock)
    shown = [hour for hour in hours if hour.resource != "REPORTING"]
    nights.engine.load(queries, shown, services=nights.services(nights.clock))
    output = nights.project.attribute(nights.clock).output
    assert "are missing from the source. The archive keeps them." in output, output
    assert nights.bill_differences() == {}
    nights.run(clock)


def an_export_that_had_no_text(nights, clock):
    queries, hours = nights.warehouse.system_tables(clock)
    bare = [
        replace(query, text="", tags=None) if query.ended_at > nights.clock else query
        for query in queries
    ]
    nights.engine.load(bare, hours, services=nights.services(clock))
    nights.project.attribute(clock)
    nights.run(clock)


def two_runs_at_once(nights, clock):
    """A second run writes the archive in the middle of the first, which ends on stale days."""
    earlier = clock - timedelta(hours=6)
    nights.run_only(earlier, "+int_cost_attribution__shared_allocations")
    nights.run_only(clock, f"+{ARCHIVE}charges", f"{ARCHIVE}queries")
    nights.project.dbt("run", "-s", "int_cost_attribution__daily_usage+", clock=earlier)
    nights.run(clock)


FAILURES = [
    a_resource_missing_for_a_night,
    an_export_that_had_no_text,
    two_runs_at_once,
    a_second_run,
    hourly_runs,
    a_retry,
    a_run_that_skips_a_model,
    marts_built_from_stale_inputs,
    one_model_per_invocation,
    a_full_refresh,
    empty_and_sampled_runs,
    refused_configs,
    harmless_configs,
]
