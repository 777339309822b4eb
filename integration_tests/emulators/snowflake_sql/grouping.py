"""Where aggregates may stand, and which columns a grouped query may select."""

from collections.abc import Iterator

from sqlglot import exp

from .errors import require
from .functions import AGGREGATES


def meaning(node: exp.Expr) -> exp.Expr:
    """The expression without its parentheses, or the one that an alias stands for."""
    while isinstance(node, exp.Paren) or (isinstance(node, exp.Column) and "alias" in node.meta):
        node = node.this if isinstance(node, exp.Paren) else node.meta["alias"]
    return node


def is_aggregate(node: exp.Expr) -> bool:
    """An aggregate function with OVER groups nothing."""
    if isinstance(node, exp.WithinGroup) or (
        type(node) is exp.Anonymous and node.name in AGGREGATES
    ):
        return node.arg_key != "this" or not isinstance(node.parent, exp.Window | exp.WithinGroup)
    return False


def parts(node: exp.Expr, stop_at=lambda node: False) -> Iterator[exp.Expr]:
    """The expression and everything in it, other than subqueries."""
    node = meaning(node)
    if not isinstance(node, exp.Query) and not stop_at(node):
        yield node
        if not isinstance(node, exp.Column):
            for child in node.iter_expressions():
                yield from parts(child, stop_at)


def check_one_row(node: exp.Expr, place: str) -> None:
    for part in parts(node):
        is_wide = isinstance(part, exp.Window) or is_aggregate(part)
        require(not is_wide, f"no aggregate or window function in {place}", part)


def check_grouping(outputs: list[exp.Expr], keys: list[exp.Expr] | None) -> None:
    """`outputs` are worked out after the grouping. `keys` is None without GROUP BY."""
    aggregates = [part for output in outputs for part in parts(output) if is_aggregate(part)]
    if keys is None and not aggregates:
        return
    for aggregate in aggregates:
        for argument in aggregate.iter_expressions():
            check_one_row(argument, "an aggregate")
    for key in keys or []:
        check_one_row(key, "GROUP BY")
    check_selected(outputs, (keys or []) + aggregates, "neither grouped nor aggregated")


def check_selected(outputs: list[exp.Expr], kept: list[exp.Expr], problem: str) -> None:
    """Every column in `outputs` must be inside one of the expressions that are `kept`."""
    known = {meaning(one) for one in kept}
    for output in outputs:
        for part in parts(output, stop_at=known.__contains__):
            require(not isinstance(part, exp.Column) or "outer" in part.meta, problem, part)
