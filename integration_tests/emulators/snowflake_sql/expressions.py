"""Works out the type of an expression, and refuses one that has none."""

import re

from sqlglot import exp

from .data_types import can_cast, common_type, fits, named_type
from .errors import InvalidStatementError, require
from .functions import AGGREGATES, WINDOW_FUNCTIONS, accepts, result_type

DATE_TEXT = re.compile(r"\d{4}-\d\d-\d\d")
# {(operator, left, right): result}, besides arithmetic on numbers
DATE_ARITHMETIC = {
    (exp.Sub, "date", "date"): "number",
    (exp.Sub, "date", "number"): "date",
    (exp.Add, "date", "number"): "date",
}
SORTING = {"array_agg", "listagg", "percentile_cont"}
UNORDERED = SORTING - {"array_agg"} | {"any_value", "booland_agg", "boolor_agg", "median"}
SKIPPING_NULLS = {"first_value", "last_value", "lag", "lead"}


def type_of(node: exp.Expr, scope) -> str:
    """`scope` gives the types of columns and subqueries."""

    def types(*parts: str) -> list[str]:
        return [type_of(child, scope) for child in children(node, *parts)]

    match node:
        case exp.Column():
            return scope.column_type(node)
        case exp.Literal() if node.is_number:
            return "number"
        case exp.Literal() | exp.RawString():
            return "date text" if DATE_TEXT.match(node.name) else "text"
        case exp.Null() | exp.Boolean():
            return node.key
        case exp.CurrentDate() | exp.CurrentTimestamp():
            return node.key.removeprefix("current")
        case exp.Paren() | exp.Escape() | exp.Ordered():
            return type_of(node.this, scope)
        case exp.Anonymous() | exp.Window() | exp.WithinGroup() | exp.IgnoreNulls():
            return call_type(node, scope)
        case exp.Cast():
            given, wanted = type_of(node.this, scope), named_type(node.to)
            require(can_cast(given, wanted), f"cannot cast {given} to {wanted}", node)
            require(type(node) is exp.Cast or fits(given, "text"), "TRY_CAST takes text", node)
            return wanted
        case exp.Case():
            return case_type(node, scope)
        case exp.And() | exp.Or() | exp.Not():
            for condition in children(node, "this", "expression"):
                check_condition(condition, scope)
            return "boolean"
        case exp.Add() | exp.Sub() | exp.Mul() | exp.Div() | exp.Mod() | exp.Neg():
            given = types("this", "expression")
            if all(fits(one, "number") for one in given):
                return "number"
            key = type(node), *given
            require(key in DATE_ARITHMETIC, f"no arithmetic on {' and '.join(given)}", node)
            return DATE_ARITHMETIC[key]
        case exp.DPipe() | exp.Like() | exp.ILike():
            given = types("this", "expression")
            require(all(accepts("text", one) for one in given), "expected text", node)
            return "text" if isinstance(node, exp.DPipe) else "boolean"
        case exp.Bracket():
            subject, *keys = types("this", "expressions")
            require(fits(subject, "variant") and len(keys) == 1, f"cannot index {subject}", node)
            return "variant"
        case exp.Subquery():
            return scope.subquery_type(node)
        case exp.Exists():
            scope.subquery_columns(node.this)
            return "boolean"
        case exp.Is():
            require(isinstance(node.expression, exp.Null), "IS takes only NULL", node)
            type_of(node.this, scope)
            return "boolean"
        case exp.Predicate():
            common_type(types("this", "expression", "expressions", "query", "low", "high"), node)
            return "boolean"
    raise InvalidStatementError(f"not a listed expression: {node.sql('snowflake')}")


def children(node: exp.Expr, *parts: str) -> list[exp.Expr]:
    values = [node.args[part] for part in parts if node.args.get(part)]
    return [child for value in values for child in (value if isinstance(value, list) else [value])]


def check_condition(node: exp.Expr, scope) -> None:
    given = type_of(node, scope)
    require(fits(given, "boolean"), f"a condition cannot be {given}", node)


def case_type(node: exp.Case, scope) -> str:
    branches = node.args["ifs"]
    if node.this:
        common_type([type_of(one.this, scope) for one in (node, *branches)], node)
    else:
        for branch in branches:
            check_condition(branch.this, scope)
    results = [branch.args["true"] for branch in branches] + children(node, "default")
    return common_type([type_of(result, scope) for result in results], node)


def call_type(node: exp.Expr, scope) -> str:
    """A function, with any OVER, WITHIN GROUP and IGNORE NULLS around it."""
    call, around = node, {}
    while not isinstance(call, exp.Anonymous):
        around[type(call)], call = call, call.this
        require(isinstance(call, exp.Expr), "expected a function", node)
    name, arguments = call.name, list(call.expressions)
    is_distinct = arguments and isinstance(arguments[0], exp.Distinct)
    if is_distinct:
        takes_it = name in AGGREGATES and name not in ("median", "percentile_cont")
        require(takes_it, f"{name} takes no DISTINCT", node)
        arguments = list(arguments[0].expressions)
    elif name == "count" and arguments == [exp.Star()]:
        arguments = [exp.Literal.number(1)]
    result = result_type(call, arguments, lambda argument: type_of(argument, scope))

    require(exp.IgnoreNulls not in around or name in SKIPPING_NULLS, "no IGNORE NULLS here", node)
    if within := around.get(exp.WithinGroup):
        require(name in SORTING, f"{name} takes no WITHIN GROUP", node)
        keys = [key.this for key in within.expression.expressions]
        for key in keys:
            type_of(key, scope)
        require(not is_distinct or keys == arguments[:1], "DISTINCT needs the same order", node)
    require(within or name != "percentile_cont", f"{name} needs WITHIN GROUP", node)
    if window := around.get(exp.Window):
        check_window(window, name, is_distinct, scope)
    require(window or name not in WINDOW_FUNCTIONS, f"{name} needs OVER", node)
    return result


def check_window(window: exp.Window, name: str, is_distinct: bool, scope) -> None:
    require(name in AGGREGATES or name in WINDOW_FUNCTIONS, f"{name} takes no OVER", window)
    order, frame = window.args.get("order"), window.args.get("spec")
    for key in children(window, "partition_by") + (order.expressions if order else []):
        type_of(key, scope)
    if order:
        require(name not in UNORDERED and not is_distinct, "no ORDER BY in this window", window)
    else:
        require(name in AGGREGATES and not frame, "this window needs ORDER BY", window)
    if frame:
        is_listed = frame.text("kind").lower() in ("rows", "range") and name not in ("lag", "lead")
        require(is_listed, "not a listed window frame", window)
