"""How much of a company's spend outside dbt the package names, against the simulator's figures."""

PATTERNS = "analytics_cost_attribution.cost_attribution__patterns"


def named_share(engine):
    """The share of the cost that has an asset, or a pattern that ran more than once."""
    [row] = engine.rows(f"""
        with counted as (
            select *, sum(query_count) over (partition by pattern_id) as runs from {PATTERNS}
        )
        select
            sum(cost) filter (asset_id is not null or (pattern_id is not null and runs > 1))
            / sum(cost) as share
        from counted
    """)
    return row["share"]


def dashboard_errors(engine, company, history):
    """{name: the relative error} of the ten most expensive dashboards whose tool sends an id."""
    rows = engine.rows(f"select asset_id, sum(cost) as cost from {PATTERNS} group by asset_id")
    found = {row["asset_id"].split(":")[-1]: float(row["cost"]) for row in rows if row["asset_id"]}
    costs = history.cost_by_client()
    dashboards = [
        c for c in company.clients.values() if c.kind == "dashboard" and c.tool != "looker"
    ]
    largest = sorted(dashboards, key=lambda client: -costs.get(client.name, 0))[:10]
    return {c.name: found.get(c.asset_id, 0) / float(costs[c.name]) - 1 for c in largest}


def summary(engine, company, history):
    worst = max(map(abs, dashboard_errors(engine, company, history).values()))
    return (
        f"{named_share(engine):.1%} of the spend outside dbt has an asset or a repeated pattern. "
        f"The ten most expensive dashboards are within {worst:.2%} of the simulator's figures."
    )
