"""The Overview: the totals, the days, the models and the tie-out to the bill."""

from datetime import timedelta
from decimal import Decimal
from operator import itemgetter

from cost_attribution.report.formats import label
from cost_attribution.report.links import Links
from cost_attribution.report.marts import Marts
from cost_attribution.report.rows import Row, cut, grouped, largest_first, share, total, totals

SHOWN_MODELS, SHOWN_MATERIALIZATIONS, SHOWN_RESOURCES, SHOWN_ENVIRONMENTS = 50, 12, 12, 3
# The sentence counts the fewest models that make up this share of all models.
MOST_OF_IT = Decimal("0.8")
DBT_CATEGORIES = ("dbt_node", "dbt_overhead")
REMAINDERS = ("idle", "unattributed")
QUANTITIES = ("billed", *DBT_CATEGORIES, "other_query", *REMAINDERS, "unexplained")
DAY = timedelta(days=1)


def overview(marts: Marts, links: Links) -> Row:
    rows = marts.tables["breakdown"]
    by_dbt = [row for row in rows if row["category"] in DBT_CATEGORIES]
    services = grouped(rows, itemgetter("service"))
    parts = grouped(rows, lambda r: "dbt" if r["category"] in DBT_CATEGORIES else r["category"])
    models = models_of(rows, links)
    return {
        **totals(rows, "amount", "queries", "seconds_executing"),
        "change": change(marts),
        "dbt": totals(by_dbt, "amount", "queries", "seconds_executing"),
        "owned": total(row for row in rows if row["team"] is not None),
        "idle": total(parts.get("idle", [])),
        "parts": [
            {"name": name, "amount": amount}
            for name in ("dbt", "other_query", "other_service", *REMAINDERS)
            if (amount := total(parts.get(name, [])))
        ],
        "leaders": leaders(models, total(by_dbt)),
        "models": cut(models, SHOWN_MODELS, "amount"),
        "materializations": cut(materializations(by_dbt), SHOWN_MATERIALIZATIONS, "amount"),
        "daily": daily(marts),
        "services": cut(
            largest_first(
                {"name": name, "amount": total(parts)} for name, parts in services.items()
            ),
            SHOWN_MATERIALIZATIONS,
            "amount",
        ),
        "unpriced_units": [row["unit"] for row in marts.tables["units"] if row["unpriced_rows"]],
        "bill": None if marts.is_for_team else tie_out(marts),
    }


def change(marts: Marts) -> Row | None:
    if not marts.comparison:
        return None
    before, after = (
        total(row for row in marts.tables["days"] if span.first <= row["usage_date"] <= span.last)
        for span in (marts.comparison.before, marts.comparison.after)
    )
    if before is None or after is None:
        return None
    return {
        "before": before,
        "after": after,
        "amount": after - before,
        "share": share(abs(after - before), before),
    }


def models_of(rows: list[Row], links: Links) -> list[Row]:
    models = (row for row in rows if (row["node_id"] or "").startswith("model."))
    return largest_first(
        {
            "name": node_id,
            "link": links.node(node_id),
            "teams": sorted({part["team"] for part in parts} - {None}),
            "parts": materializations(parts),
            "amount": total(parts),
        }
        for node_id, parts in grouped(models, itemgetter("node_id")).items()
    )


def materializations(rows: list[Row]) -> list[Row]:
    def kind(row: Row) -> str:
        return "dbt_overhead" if row["category"] == "dbt_overhead" else row["materialization"] or ""

    groups = grouped(rows, kind)
    return largest_first(
        {"name": name or "unknown", "amount": total(parts)} for name, parts in groups.items()
    )


def leaders(models: list[Row], dbt_amount: Decimal | None) -> Row | None:
    wanted, amount = (total(models) or 0) * MOST_OF_IT, Decimal(0)
    for count, model in enumerate(models if wanted > 0 else [], 1):
        amount += model["amount"] or 0
        if amount >= wanted:
            return {"count": count, "share": share(amount, dbt_amount)}
    return None


def daily(marts: Marts) -> Row:
    """One series for each large environment, then those of the cost that has none."""
    period = marts.period
    dates = [period.first + offset * DAY for offset in range(period.days)]
    rows = [row for row in marts.tables["days"] if row["usage_date"] >= period.first]
    by_env = grouped((row for row in rows if row["env"]), itemgetter("env"))
    envs = largest_first({"name": e, "amount": total(r), "rows": r} for e, r in by_env.items())

    series = [(env["name"], f"env{n}", env["rows"]) for n, env in enumerate(envs)]
    if len(others := envs[SHOWN_ENVIRONMENTS:]) > 1:
        merged = [row for env in others for row in env["rows"]]
        series[SHOWN_ENVIRONMENTS:] = [
            (f"{len(others):,} other environments", f"env{SHOWN_ENVIRONMENTS}", merged)
        ]
    without = grouped(
        (row for row in rows if not row["env"]),
        lambda row: (
            row["category"] if row["category"] in ("other_service", *REMAINDERS) else "other_query"
        ),
    )
    series.append(("No environment", "other_query", without.get("other_query", [])))
    series += [
        (label(name), name, without.get(name, [])) for name in ("other_service", *REMAINDERS)
    ]

    def by_day(parts: list[Row], column: str) -> list[Decimal | None]:
        days = grouped(parts, itemgetter("usage_date"))
        return [total(days.get(day, []), column) for day in dates]

    return {
        "dates": dates,
        "provisional": sorted(row["usage_date"] for row in marts.tables["provisional_days"]),
        "amounts": by_day(rows, "amount"),
        "queries": by_day(rows, "queries"),
        "series": [
            {
                "name": name,
                "style": style,
                "amounts": by_day(parts, "amount"),
                "queries": by_day(parts, "queries"),
            }
            for name, style, parts in series
            if parts
        ],
    }


def tie_out(marts: Marts) -> Row:
    rows = marts.tables["bill"]
    billed, ledger = total(rows, "cost"), marts.tables["total_cost"][0]["ledger_cost"]
    difference = (billed or Decimal(0)) - (ledger or 0)
    units = grouped(rows, itemgetter("unit"))
    return {
        "billed": billed,
        "ledger": ledger,
        "difference": difference,
        # Engines round a product differently in its last places.
        "ties": not total(rows, "unexplained") and not round(difference, 6),
        "units": {u: cut(r, SHOWN_RESOURCES, *QUANTITIES, "cost") for u, r in units.items()},
        "source_gaps": [row["resource_name"] for row in rows if row["source_gaps"]],
        "has_unmetered": any(row["unmetered_days"] for row in rows),
    }
