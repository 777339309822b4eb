"""What `doctor` makes of the facts that ca_doctor_facts() gathers."""

import math
import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from cost_attribution.queries import rows_of

RECENT_DAYS, ENOUGH_PERCENT = 7, 90
NANOS = 10**9
# How each warehouse says that it has no such column.
NO_SUCH_COLUMN = re.compile(r"(?i)column|invalid identifier|unrecognized name|field_not_found")
ADDRESS = re.compile(r"[^\s@'\"`]+@[^\s@'\"`]+")
UNKNOWN_KINDS = {
    "service": "These services are billed whole, since the package does not know them",
    "sku": "These SKUs have no price",
    "warehouse": "These kinds of warehouse are not known, and are shared like any other",
}


@dataclass(frozen=True)
class Diagnosis:
    check: str
    status: str
    message: str
    reason: str | None = None
    fix: str | None = None


def diagnose(facts: Any) -> list[Diagnosis]:
    warnings = {"profile": facts["profile_warnings"], "names": facts["unknown_names"]}
    warnings["readers"] = facts["robot_readers"]
    return [
        *map(of_table, facts["tables"]),
        of_price(facts),
        of_models(facts),
        *(
            Diagnosis(check, "warning", warning["message"], fix=warning["fix"])
            for check, found in warnings.items()
            for warning in found
        ),
        *of_totals(facts["totals"]),
        *of_unknown_kinds(facts["unknown_kinds"]),
        of_tagging(facts),
    ]


def without_names(facts: Any) -> Any:
    """The same facts, fit for a bug report: they name none of the account's tables or people."""
    tables = []
    hidden = "Run again with --names to see it."
    for table in facts["tables"]:
        failure = table["failure"] and ADDRESS.sub("(user)", table["failure"])
        tables.append(table | {"failure": failure})
        if table["is_replaced"]:
            location = f"cost_attribution_sources.{table['name']}"
            tables[-1] |= {"location": location, "failure": failure and hidden}
    unknown = {"message": "A setting has a name that history does not.", "fix": hidden}
    return facts | {
        "tables": tables,
        "schema": facts["schema"] and "their schema",
        "price_table": facts["price_table"] and "the table of prices",
        "unknown_names": [unknown for _ in facts["unknown_names"]],
        **{step: {"failure": hidden} for step in ("tagging", "totals") if "failure" in facts[step]},
    }


def of_table(table: Any) -> Diagnosis:
    location, is_replaced = table["location"], table["is_replaced"]
    if failure := table["failure"]:
        fix = (not is_replaced and table["grant"]) or (
            "Create it and make it readable, or correct cost_attribution_sources."
        )
        if (switch := table["switch"]) and switch["option"] in failure:
            fix = switch["statement"]
        elif NO_SUCH_COLUMN.search(failure):
            fix = "Name a view that has the documented columns in cost_attribution_sources."
        if table["stops_a_build"]:
            return Diagnosis("table", "error", f"{location} cannot be read.", failure, fix)
        message = f"{location} cannot be read, so {table['without']}."
        return Diagnosis("table", "warning", message, failure, fix)
    if missing := table["missing_columns"]:
        fix = (
            "Add the columns to it."
            if is_replaced
            else "Name a view that has them in cost_attribution_sources."
        )
        return Diagnosis("table", "error", f"{location} lacks {', '.join(missing)}.", fix=fix)
    return Diagnosis("table", "ok", f"{location} is readable.")


def of_price(facts: Any) -> Diagnosis:
    units, price_table = facts["units"], facts["price_table"]
    if priced := [unit for unit in facts["priced_units"] if unit in units or not units]:
        message = f"A price is set for {' and '.join(priced)}."
        if not price_table and (others := [unit for unit in units if unit not in priced]):
            message += f" Any {' or '.join(others)} usage has no cost."
        return Diagnosis("price", "ok", message)
    if price_table:
        return Diagnosis("price", "ok", f"Prices come from {price_table}, where it has them.")
    unit = units[0] if units else "credit"
    fix = f"Set the var cost_attribution_prices: [{{unit: {unit}, price: <your price>}}]"
    return Diagnosis("price", "error", "No price is set, so every cost would be null.", fix=fix)


def of_models(facts: Any) -> Diagnosis:
    if overridden := facts["overridden"]:
        return Diagnosis("models", "error", overridden["message"], fix=overridden["fix"])
    if schema := facts["schema"]:
        return Diagnosis("models", "ok", f"The cost models are enabled, and build in {schema}.")
    return Diagnosis(
        "models",
        "error",
        "The cost models are disabled on this target, "
        "so `dbt run -s attribution` would succeed and build nothing.",
        fix="Choose their target with --target, "
        "or change models.cost_attribution.+enabled in dbt_project.yml.",
    )


def of_totals(totals: Any) -> list[Diagnosis]:
    if not totals:
        return []
    if failure := totals.get("failure"):
        message = "The ledger could not be compared with the vendor's own totals."
        return [Diagnosis("totals", "warning", message, failure)]

    month, source, differences = totals["month"], totals["source"], []
    for row in rows_of(totals["rows"]):
        ours, theirs = int(row["ledger_nanos"]) / NANOS, int(row["vendor_nanos"]) / NANOS
        if not math.isclose(ours, theirs, rel_tol=totals["tolerance"], abs_tol=0.01):
            message = (
                f"In {month}, {row['part']} is {ours:,.2f} in the ledger "
                f"and {theirs:,.2f} in {source}."
            )
            fix = "Fix any table above, and run the models. If the difference stays, report it."
            differences.append(Diagnosis("totals", "warning", message, fix=fix))
    message = f"In {month}, the ledger matches {source}."
    if totals["is_same_source"]:
        message += (
            " That is the ledger's own source, since the vendor has no second view of its bill."
            " Compare the invoice too."
        )
    return differences or [Diagnosis("totals", "ok", message)]


def of_unknown_kinds(found: Any) -> list[Diagnosis]:
    rows = rows_of(found) if found else []
    return [
        Diagnosis("unknown", "warning", f"{message}: {', '.join(names)}.")
        for kind, message in UNKNOWN_KINDS.items()
        if (names := [row["name"] for row in rows if row["kind"] == kind])
    ]


def of_tagging(facts: Any) -> Diagnosis:
    if not facts["tagging"]:
        message = "Whether tags arrive is unknown."
        return Diagnosis("tagging", "warning", message, fix="Fix the tables above.")
    if failure := facts["tagging"].get("failure"):
        return Diagnosis("tagging", "error", "Recent statements could not be counted.", failure)

    [counts] = rows_of(facts["tagging"]["counts"])
    statements, tagged = int(counts["statements"]), int(counts["tagged"])
    hours = timedelta(milliseconds=facts["history_delay_ms"]) // timedelta(hours=1)
    delay = f" History can be {hours} h behind." if hours else ""
    if not statements:
        message = f"History shows no dbt statement in the last {RECENT_DAYS} days."
        return Diagnosis("tagging", "warning", message, fix=f"Run dbt, then try again.{delay}")

    percent = 100 * tagged // statements
    message = (
        f"{tagged} of {statements} dbt statements ({percent}%) "
        f"in the last {RECENT_DAYS} days arrived with tags."
    )
    if percent >= ENOUGH_PERCENT:
        return Diagnosis("tagging", "ok", message)
    fix = (
        "Run `cost-attribution check` in each project that uses this account. "
        f"Runs from before the setup count too.{delay}"
    )
    return Diagnosis("tagging", "warning" if tagged else "error", message, fix=fix)
