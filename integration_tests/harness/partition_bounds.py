"""Finds how far back a statement reads the tables that grow with every job."""

from datetime import UTC, date, datetime

import sqlglot
from sqlglot import exp

from harness.sql_shape import is_lasting_view

PARTITION_COLUMNS = {
    "JOBS": "creation_time",
    "JOBS_BY_ORGANIZATION": "creation_time",
    "RESERVATIONS_TIMELINE": "period_start",
    "cost_attribution__archive_queries": "usage_date",
    "int_cost_attribution__allocations": "usage_date",
    "int_cost_attribution__shared_allocations": "usage_date",
}


def lower_bounds(sql, dialect="bigquery", columns=PARTITION_COLUMNS):
    """(table, first date or None) for each read or merge. A view is bounded by whoever reads it."""
    if not any(name in sql for name in columns):
        return
    tree = sqlglot.parse_one(sql, dialect=dialect)
    if is_lasting_view(tree):
        return
    for table in tree.find_all(exp.Table):
        name, reader = table.name.rpartition(".")[2], table.find_ancestor(exp.Select, exp.Merge)
        if name in columns and table.db and reader:
            condition = reader.args.get("on" if isinstance(reader, exp.Merge) else "where")
            yield name, lower_bound(condition, columns[name])


def lower_bound(condition, column):
    if isinstance(condition, exp.Where | exp.Paren):
        return lower_bound(condition.this, column)
    if isinstance(condition, exp.And | exp.Or):
        bounds = [lower_bound(side, column) for side in (condition.left, condition.right)]
        if isinstance(condition, exp.And):
            return max(filter(None, bounds), default=None)
        return min(bounds) if all(bounds) else None
    if isinstance(condition, exp.GTE | exp.Between) and is_column(condition.this, column):
        value = condition.args.get("low") or condition.expression
        return constant_date(value)
    # A bookmark's day has that one row. A join on the day is no bound.
    is_bookmark = (
        isinstance(condition, exp.EQ)
        and is_column(condition.this, column)
        and not condition.expression.find(exp.Column)
    )
    return date.max if is_bookmark or (condition and condition.sql() == "1 = 0") else None


def constant_date(value):
    """Of a date or a time that is written as text, or as milliseconds since 1970."""
    literal = value if isinstance(value, exp.Literal) else value.find(exp.Literal)
    if not literal or value.find(exp.Column):
        return None
    if literal.name.isdigit():
        return datetime.fromtimestamp(int(literal.name) / 1000, UTC).date()
    return date.fromisoformat(literal.name[:10])


def is_column(node, name):
    return isinstance(node, exp.Column) and node.name == name
