"""Finds the SQL that is expensive on a real warehouse: repeated scans and range joins."""

import sqlglot
from sqlglot import exp
from sqlglot.optimizer.scope import Scope, build_scope

MOST_SELECTS = 100


def is_lasting_view(tree):
    """Whoever reads a view pays for it."""
    return isinstance(tree, exp.Create) and tree.kind == "VIEW"


def scans(tree, table, column, ctes_are_shared=False):
    """How often `column` of `table` is read. Every use of a CTE counts, unless they are shared."""
    seen = set()

    def count(scope):
        if ctes_are_shared and id(scope.expression) in seen:
            return 0
        seen.add(id(scope.expression))
        found = sum(map(count, [*scope.set_operation_scopes, *scope.subquery_scopes]))
        for _, source in scope.selected_sources.values():
            if isinstance(source, Scope):
                found += count(source)
            elif source.name.rpartition(".")[2].lower() == table:
                found += scope.expression.is_star or column in {c.name for c in scope.columns}
        return found

    query = tree.find(exp.Select, exp.SetOperation)
    return count(build_scope(query.copy())) if query else 0


def expanded_selects(tree):
    """How many SELECTs a query has once every use of a CTE is replaced by its text."""

    def count(scope):
        sources = [source for _, source in scope.selected_sources.values()]
        parts = [*scope.set_operation_scopes, *scope.subquery_scopes, *sources]
        own = isinstance(scope.expression, exp.Select)
        return own + sum(count(part) for part in parts if isinstance(part, Scope))

    query = tree.find(exp.Select, exp.SetOperation)
    return count(build_scope(query.copy())) if query else 0


def compares_sides(node, joined):
    sides = [
        {column.table for column in side.find_all(exp.Column)}
        for side in node.args.values()
        if isinstance(side, exp.Expression)
    ]
    return {joined} in sides and any(side - {joined} for side in sides)


def compares_bare_columns(equality):
    """A column with no table's name is taken to be the other side's."""
    columns = [list(side.find_all(exp.Column)) for side in (equality.left, equality.right)]
    return all(columns) and any(not column.table for side in columns for column in side)


def range_joins(tree):
    """The name of each table that is joined on no equality, or on an inequality as well."""
    for join in tree.find_all(exp.Join):
        joined, condition = join.alias_or_name, join.args.get("on")
        if condition is None:
            continue
        terms = (
            list(condition.flatten()) if isinstance(condition, exp.And) else [condition.unnest()]
        )
        equalities = [term for term in terms if isinstance(term, exp.EQ)]
        has_key = any(
            compares_sides(term, joined) or compares_bare_columns(term) for term in equalities
        )
        ranges = condition.find_all(exp.LT, exp.LTE, exp.GT, exp.GTE, exp.Between)
        if not has_key or any(compares_sides(term, joined) for term in ranges):
            yield joined


def cross_joins(tree):
    """The name of each table that is joined on nothing, other than an array of the same row."""
    for join in tree.find_all(exp.Join):
        has_condition = join.args.get("on") or join.args.get("using")
        if not has_condition and not isinstance(join.this, exp.Lateral | exp.Unnest):
            yield join.alias_or_name


def parsed_queries(statements, dialect):
    """The package's own, less the views."""
    selects = [sql for sql in statements if "cost_attribution__" in sql and "select" in sql.lower()]
    trees = [tree for sql in selects for tree in sqlglot.parse(sql, dialect=dialect) if tree]
    return [tree for tree in trees if not is_lasting_view(tree)]


def too_complex(queries):
    """{table: its SELECTs}. BigQuery refuses a query whose CTEs expand too far."""
    sizes = [(query.find(exp.Table), expanded_selects(query)) for query in queries]
    return {table.name: size for table, size in sizes if size > MOST_SELECTS}
