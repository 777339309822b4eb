"""Binds the names in a query by Snowflake's rules, and works out its columns."""

from sqlglot import exp

from .data_types import common_type, fits
from .errors import InvalidStatementError, require
from .expressions import check_condition, children, type_of
from .grouping import check_grouping, check_one_row, check_selected, is_aggregate, parts

# A list of (name, type), because a query may repeat a name.
Columns = list[tuple[str, str]]
Tables = dict[str, Columns]

FLATTENED = [
    *(("SEQ", "number"), ("KEY", "text"), ("PATH", "text")),
    *(("INDEX", "number"), ("VALUE", "variant"), ("THIS", "variant")),
]
FLATTEN_OPTIONS = {"input", "path", "outer", "recursive", "mode"}


def name_of(table: exp.Table) -> str:
    return ".".join(part.name for part in table.parts)


def reference(name: str, table: str = "") -> exp.Column:
    return exp.column(name, table or None, quoted=False)


class Scope:
    """What the expressions of one SELECT can name. `tables` has the CTEs too."""

    def __init__(self, tables: Tables, outer: "Scope | None" = None) -> None:
        self.tables, self.outer = tables, outer
        self.sources: Tables = {}
        # (source, name, type) of what `*` gives, which has a column of USING only once.
        self.columns: list[tuple[str, str, str]] = []
        self.aliases: dict[str, tuple[exp.Expr, str]] = {}
        self.reads_by_subqueries = 0

    def add(self, source: exp.Expr, using: tuple[str, ...] = ()) -> None:
        name = source.alias_or_name if isinstance(source, exp.Table) else source.alias
        name = name or f"({len(self.sources)})"
        require(name not in self.sources, f"duplicate table alias {name}")
        self.sources[name] = renamed(self.source_columns(source), source.alias_column_names)
        for key in using:
            sides = reference(key), reference(key, name)
            common_type([self.column_type(side) for side in sides], sides[0])
        self.columns += [(name, *one) for one in self.sources[name] if one[0] not in using]
        self.columns.sort(key=lambda column: column[1] not in using)

    def join(self, join: exp.Join) -> None:
        require(join.kind in ("", "INNER", "OUTER", "CROSS"), "not a listed join", join)
        self.add(join.this, tuple(key.name for key in children(join, "using")))
        for condition in children(join, "on"):
            require(not isinstance(join.this, exp.Lateral), "LATERAL takes no ON", join)
            self.filter(condition)

    def filter(self, condition: exp.Expr) -> None:
        check_condition(condition, self)
        check_one_row(condition, "WHERE or ON")

    def source_columns(self, source: exp.Expr) -> Columns:
        match source:
            case exp.Table(this=exp.Identifier()):
                require(name_of(source) in self.tables, "unknown table", source)
                return self.tables[name_of(source)]
            case exp.Lateral(this=exp.Anonymous(name="flatten") as call):
                return self.flattened(call)
            case exp.Table(
                this=exp.Anonymous(
                    name="table", expressions=[exp.Anonymous(name="flatten") as call]
                )
            ):
                return self.flattened(call)
            case exp.Subquery() | exp.Values():
                return query_columns(source, self.tables, self.outer)
        raise InvalidStatementError(f"not a listed source of rows: {source.sql('snowflake')}")

    def flattened(self, call: exp.Anonymous) -> Columns:
        arguments = dict(
            (one.name.lower(), one.expression) if isinstance(one, exp.Kwarg) else ("input", one)
            for one in call.expressions
        )
        require({"input"} <= arguments.keys() <= FLATTEN_OPTIONS, "wrong arguments", call)
        given = type_of(arguments["input"], self)
        require(fits(given, "variant"), f"cannot flatten {given}", call)
        return FLATTENED

    def column_type(self, column: exp.Column) -> str:
        """Also notes what the name means, so that two spellings of one column are equal."""
        name, table = column.name, column.table
        if table in self.sources:
            found = [(table, kind) for one, kind in self.sources[table] if one == name]
        else:
            found = [(at, kind) for at, one, kind in self.columns if one == name and not table]
        require(len(found) < 2, "ambiguous column", column)
        if found:
            column.set("table", exp.Identifier(this=found[0][0], quoted=False))
            return found[0][1]
        # A column outranks an alias of the same name.
        if not table and name in self.aliases:
            column.meta["alias"], kind = self.aliases[name]
            return kind
        is_unknown_table = table and table not in self.sources
        problem = "unknown table alias" if is_unknown_table else "unknown column"
        require(self.outer and table not in self.sources, problem, column)
        column.meta["outer"] = True
        self.outer.reads_by_subqueries += 1
        return self.outer.column_type(column)

    def subquery_columns(self, query: exp.Expr) -> Columns:
        before = self.reads_by_subqueries
        columns = query_columns(query, self.tables, self)
        if self.reads_by_subqueries > before:
            select, clause = query.unnest(), query.find_ancestor(exp.Where, exp.Select)
            require(isinstance(clause, exp.Where), "a correlated subquery outside WHERE", query)
            require(not select.args.get("limit"), "a correlated subquery with LIMIT", query)
            if query.arg_key != "query" and not isinstance(query.parent, exp.Exists):
                is_total = any(map(is_aggregate, parts(select.selects[0])))
                has_one_row = is_total and not select.args.get("group")
                require(has_one_row, "a correlated subquery may have many rows", query)
        return columns

    def subquery_type(self, query: exp.Subquery) -> str:
        columns = self.subquery_columns(query)
        require(len(columns) == 1, "this subquery must have one column", query)
        return columns[0][1]

    def expand(self, item: exp.Expr) -> list[exp.Expr]:
        if isinstance(item, exp.Star):
            return [reference(name, source) for source, name, _ in self.columns]
        if isinstance(item, exp.Column) and item.is_star:
            require(item.table in self.sources, "unknown table alias", item)
            return [reference(name, item.table) for name, _ in self.sources[item.table]]
        return [item]


def renamed(columns: Columns, names: list[str]) -> Columns:
    require(len(names) in (0, len(columns)), f"{len(names)} names for {len(columns)} columns")
    return [(new, kind) for new, (_, kind) in zip(names, columns, strict=False)] or columns


def stacked(arms: list[Columns]) -> Columns:
    """The columns of the arms of a UNION, or of the rows of VALUES."""
    widths = sorted({len(arm) for arm in arms})
    require(len(widths) == 1, f"rows of different widths, {widths}")
    return [
        (column[0][0], common_type([kind for _, kind in column], exp.var(column[0][0] or "?")))
        for column in zip(*arms, strict=True)
    ]


def query_columns(query: exp.Expr, tables: Tables, outer: Scope | None = None) -> Columns:
    for clause in children(query, "with_"):
        tables = with_ctes(clause, tables, outer)
    match query:
        case exp.Select():
            return select_columns(query, Scope(tables, outer))
        case exp.Subquery():
            return query_columns(query.this, tables, outer)
        case exp.SetOperation():
            require(query.args["distinct"] or type(query) is exp.Union, "only UNION takes ALL")
            columns = stacked([query_columns(a, tables, outer) for a in (query.left, query.right)])
            result = Scope(tables)
            result.columns = [("", *column) for column in columns]
            for key in listed(query, "order"):
                type_of(key, result)
            return columns
        case exp.Values():
            rows = [
                [type_of(v, Scope(tables)) for v in row.expressions] for row in query.expressions
            ]
            return stacked([[(f"COLUMN{n}", t) for n, t in enumerate(row, 1)] for row in rows])
    raise InvalidStatementError(f"not a query: {query.sql('snowflake')}")


def with_ctes(clause: exp.With, tables: Tables, outer: Scope | None) -> Tables:
    tables = dict(tables)
    require(
        len({cte.alias for cte in clause.expressions}) == len(clause.expressions), "duplicate CTE"
    )
    for cte in clause.expressions:
        body, names = cte.this, cte.alias_column_names
        # A CTE can read itself only after UNION ALL.
        if clause.recursive and isinstance(body, exp.Union) and not body.args["distinct"]:
            tables[cte.alias] = renamed(query_columns(body.left.copy(), tables, outer), names)
        tables[cte.alias] = renamed(query_columns(body, tables, outer), names)
    return tables


def listed(query: exp.Expr, clause: str) -> list[exp.Expr]:
    return [item for found in children(query, clause) for item in found.expressions]


def select_columns(select: exp.Select, scope: Scope) -> Columns:
    for clause in children(select, "from_"):
        scope.add(clause.this)
    for join in children(select, "joins"):
        scope.join(join)

    columns, values = [], []
    for item in [one for written in select.expressions for one in scope.expand(written)]:
        value = item.unalias()
        kind = type_of(value, scope)
        columns.append(
            (item.alias_or_name if isinstance(item, exp.Alias | exp.Column) else "", kind)
        )
        values.append(value)
        if isinstance(item, exp.Alias):
            scope.aliases.setdefault(item.alias, (value, kind))
    require(columns, "nothing is selected", select)

    def bound(key: exp.Expr) -> exp.Expr:
        if key.is_int:
            require(1 <= key.to_py() <= len(values), "no column has this position", key)
            return values[key.to_py() - 1]
        type_of(key, scope)
        return key

    for clause in children(select, "where"):
        scope.filter(clause.this)
    filters = [clause.this for clause in children(select, "having", "qualify")]
    for condition in filters:
        check_condition(condition, scope)
    if select.args.get("qualify"):
        require(any(one.find(exp.Window) for one in values + filters), "QUALIFY needs a window")

    # Only in ORDER BY does a selected name outrank a column of a table.
    selected = {reference(name): value for (name, _), value in zip(columns, values, strict=True)}
    order = [selected.get(key.this) or bound(key.this) for key in listed(select, "order")]
    if select.args.get("distinct"):
        check_selected(order, values, "DISTINCT can be ordered only by what it selects")

    keys = [bound(key) for key in listed(select, "group")] or None
    if any(group.args.get("all") for group in children(select, "group")):
        keys = [value for value in values if not any(map(is_aggregate, parts(value)))]
    check_grouping(values + filters + order, keys)
    return columns
