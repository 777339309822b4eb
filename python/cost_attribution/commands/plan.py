import argparse
import re
import sys
from decimal import Decimal
from pathlib import Path

from cost_attribution import estimates as past_runs
from cost_attribution import plan_formats, staleness
from cost_attribution.dbt import Dbt, add_dbt_options
from cost_attribution.errors import EXIT_OK, EXIT_PROBLEMS, UserError
from cost_attribution.estimates import Estimates
from cost_attribution.planning import SELECTION, Plan, make_plan
from cost_attribution.project import dbt_variable
from cost_attribution.pull_request import comment, history
from cost_attribution.pull_request.impact import measure_impact
from cost_attribution.pull_request.new_findings import new_findings
from cost_attribution.pull_request.pace import paces
from cost_attribution.pull_request.run_results import read_run_results
from cost_attribution.queries import ask
from cost_attribution.tables import money
from cost_attribution.wording import printable, some_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    state = dbt_variable("STATE")
    parser.add_argument(
        "--state",
        metavar="DIR",
        default=state,
        required=not state,
        help="the directory of the manifest.json to compare with",
    )
    parser.add_argument(
        "--results",
        metavar="FILE",
        help="the run_results.json of the change's own build, to measure what the edit costs",
    )
    parser.add_argument("--format", choices=["text", "markdown"], default="text")
    parser.add_argument(
        "--max-cost", metavar="AMOUNT", type=amount, help="fail if the build would cost more"
    )
    parser.add_argument(
        "--max-increase",
        metavar="AMOUNT",
        type=amount,
        help="with --results, fail if a month would cost this much more, or if that is unknown",
    )
    parser.add_argument(
        "--fail-on-unknown", action="store_true", help="fail if a model has no cost to go by"
    )
    parser.add_argument("--full-refresh", action="store_true", help="price a full refresh")
    parser.add_argument("--env", help="the environment whose runs give the prices")
    parser.add_argument(
        "--attribution-target",
        metavar="NAME",
        help="the target that builds the cost models (default: the current target)",
    )
    add_dbt_options(parser)


def amount(text: str) -> Decimal:
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not an amount written like 1234.50")
    return Decimal(text)


def main(arguments: argparse.Namespace) -> int:
    if arguments.max_increase is not None and arguments.results is None:
        raise UserError("--max-increase needs --results, the run_results.json of CI's build.")
    dbt = production = Dbt.from_arguments(arguments)
    if arguments.attribution_target:
        production = Dbt(
            dbt.project_dir, [*dbt.options, f"--target={arguments.attribution_target}"]
        )
    state, results = state_directory(dbt, arguments.state), None
    if arguments.results is not None:
        results = read_run_results(in_project(dbt, arguments.results), state)

    queries = (*past_runs.QUERIES, *(history.QUERIES if results else ()))
    given = {"env": arguments.env, "full_refresh": arguments.full_refresh, **history.GIVEN}
    answer = ask(production, queries, given, target_option="--attribution-target")
    estimates = Estimates.from_answer(answer, arguments.env)
    plan = make_plan(dbt, state, production)
    overrun = overrun_of(plan, estimates, arguments.max_cost)
    failures = [overrun] if overrun else []
    is_markdown = arguments.format == "markdown"

    if results:
        results.require_nodes_of(plan)
        past = history.History.from_answer(answer, estimates)
        impact = measure_impact(plan, results, past, paces(production, plan, past))
        failures += comment.failed_limit(impact, arguments.max_increase)
        findings = new_findings(dbt, plan)
        if is_markdown:
            print(comment.as_markdown(impact, failures, findings))
        else:
            print(comment.as_text(impact, findings))
        staleness.warn_if_stale(answer)
    elif is_markdown:
        print(plan_formats.as_markdown(plan, estimates, build_command(dbt, arguments), overrun))
    else:
        print(plan_formats.as_text(plan, estimates, build_command(dbt, arguments)))

    if arguments.fail_on_unknown and (unknown := without_history(plan, estimates)):
        failures.append(f"No past run gives a cost for {some_of(unknown)}.")
    if failures:
        print("\n".join(map(printable, failures)), file=sys.stderr)
        return EXIT_PROBLEMS
    if arguments.max_cost is not None:
        require_prices(plan, estimates)
    return EXIT_OK


def require_prices(plan: Plan, estimates: Estimates) -> None:
    if not estimates.nodes:
        raise UserError(
            "--max-cost cannot be checked, because history has no build of this project."
        )
    if unpriced := [step.name for step in plan.steps if estimates.lacks_price(step)]:
        raise UserError(
            f"--max-cost cannot be checked, because the usage of {some_of(unpriced)} has no price. "
            "Set cost_attribution_prices, then run the cost models."
        )


def without_history(plan: Plan, estimates: Estimates) -> list[str]:
    return [step.name for step in plan.steps if not step.is_test and estimates.of(step) is None]


def in_project(dbt: Dbt, given: str) -> Path:
    """As in dbt, a relative path starts from the project."""
    return (dbt.project_dir / Path(given).expanduser()).resolve()


def state_directory(dbt: Dbt, given: str) -> Path:
    state = in_project(dbt, given)
    if state.is_file():
        raise UserError(f"--state takes the directory of manifest.json, such as {state.parent}.")
    if not (state / "manifest.json").is_file():
        raise UserError(
            f"There is no manifest.json in {state}. Give --state the target directory of a "
            "production run, or of `dbt parse` on the main branch."
        )
    return state


def build_command(dbt: Dbt, arguments: argparse.Namespace) -> list[str]:
    given = str(Path(arguments.state).expanduser())
    words = ["dbt", "build", "--select", SELECTION, "--state", given, "--defer", *dbt.options]
    if arguments.project_dir:
        words.append(f"--project-dir={dbt.project_dir}")
    if in_project(dbt, given) == dbt.target_dir.resolve():
        # dbt would otherwise overwrite the manifest before it compares with it.
        words.append(f"--target-path={Path(given) / 'plan'}")
    return words + ["--full-refresh"] * arguments.full_refresh


def overrun_of(plan: Plan, estimates: Estimates, limit: Decimal | None) -> str | None:
    if limit is None or estimates.total(plan.steps) <= limit:
        return None
    return f"The build costs more than the limit of {money(limit)} {estimates.currency}."
