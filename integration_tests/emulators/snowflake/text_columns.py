"""The lengths and collations of text columns, which DuckDB does not keep, in the package's tables.

CREATE TABLE AS takes a column's length from its expression, and a longer value is refused later.
A new column takes the default collation of its table, or else of the account. LIKE refuses a
locale's collation, and so do regular expressions without the behavior change bundle 2026_04.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from snowflake.connector.errors import ProgrammingError
from sqlglot import exp

LONGEST, MD5_LENGTH = 2**24, 32
MACRO = """
    create macro memory.main.fitted(text, most) as case
        when length(text::varchar) > most
        then error('String ''' || text || ''' is too long and would be truncated')
        else text
    end
"""
REGULAR_EXPRESSIONS = exp.RegexpExtract, exp.RegexpExtractAll, exp.RegexpLike, exp.RegexpReplace
# The result is as long as the first argument.
KEEPING = exp.Alias, exp.Paren, exp.Max, exp.Min, exp.AnyValue, exp.Nullif, exp.Window, exp.Trim
# Stands for every column whose name is not known.
OTHERS = "*"


class Text(NamedTuple):
    length: int = LONGEST
    collation: str = ""


Columns = dict[str, Text]


@dataclass
class Table:
    columns: Columns
    default_collation: str | None = None
    # {column: its masking policy}. DESCRIBE shows it, and it masks nothing.
    policies: dict[str, str] = field(default_factory=dict)


def name_of(table: exp.Expr) -> str:
    return ".".join(part.name.upper() for part in table.find(exp.Table).parts)


def longest(texts: list[Text]) -> Text:
    return Text(max(text.length for text in texts), max(text.collation for text in texts))


def column_text(column: exp.Column, sources: dict[str, Columns]) -> Text:
    name, table = column.name.upper(), column.table.upper()
    searched = [sources[table]] if table in sources else list(sources.values())
    for key in name, OTHERS:
        for columns in searched:
            if key in columns:
                return columns[key]
    return Text()


def text_of(node: exp.Expr, sources: dict[str, Columns]) -> Text:
    """What is not listed has no limit, and keeps the collation of its arguments."""
    match node:
        case exp.Column():
            return column_text(node, sources)
        case exp.Null():
            return Text(0)
        case exp.Literal() if node.is_string:
            return Text(max(len(node.name), 1))
        case exp.MD5():
            return Text(MD5_LENGTH)
        case exp.Collate():
            return Text(text_of(node.this, sources).length, node.expression.name)
        case exp.Case():
            results = [branch.args["true"] for branch in node.args["ifs"]]
            results.append(node.args.get("default") or exp.Null())
            return longest([text_of(result, sources) for result in results])
        case _ if isinstance(node, KEEPING):
            return text_of(node.this, sources)
        case exp.Query():
            return Text()
    parts = [text_of(child, sources) for child in node.iter_expressions()] or [Text()]
    if isinstance(node, exp.Coalesce):
        return longest(parts)
    length = (
        sum(part.length for part in parts) if isinstance(node, exp.Concat | exp.DPipe) else LONGEST
    )
    return Text(min(length, LONGEST), longest(parts).collation)


def check_expressions(statement: exp.Expr, sources: dict[str, Columns]) -> None:
    for node in statement.walk(prune=lambda n: n is not statement and isinstance(n, exp.Query)):
        if (
            isinstance(node, (exp.Like, *REGULAR_EXPRESSIONS))
            and text_of(node.this, sources).collation
        ):
            raise ProgrammingError(f"Function {node.key} does not support collation")


def fitted(value: exp.Expr, text: Text | None) -> exp.Expr:
    if text is None or not 0 < text.length < LONGEST:
        return value
    return exp.Anonymous(
        this="memory.main.fitted", expressions=[value.copy(), exp.Literal.number(text.length)]
    )


@dataclass
class Account:
    default_collation: str = ""
    tables: dict[str, Table] = field(default_factory=dict)

    def query_columns(self, query: exp.Expr, ctes: dict[str, Columns]) -> Columns:
        for cte in query.ctes if isinstance(query, exp.Query) else []:
            ctes = ctes | {cte.alias.upper(): self.query_columns(cte.this, ctes)}
        match query:
            case exp.Table(this=exp.Identifier()):
                stored = self.tables.get(name_of(query))
                return stored.columns if stored else ctes.get(name_of(query), {})
            case exp.Subquery():
                return self.query_columns(query.this, ctes)
            case exp.SetOperation():
                left, right = (self.query_columns(arm, ctes) for arm in (query.left, query.right))
                others = list(right.values()) if len(left) == len(right) else [Text()] * len(left)
                return {
                    name: longest([left[name], other])
                    for name, other in zip(left, others, strict=True)
                }
            case exp.Select():
                return self.select_columns(query, ctes)
        return {}

    def select_columns(self, select: exp.Select, ctes: dict[str, Columns]) -> Columns:
        clauses = [select.args.get("from_"), *(select.args.get("joins") or [])]
        sources = {
            clause.this.alias_or_name.upper(): self.query_columns(clause.this, ctes)
            for clause in clauses
            if clause
        }
        check_expressions(select, sources)
        columns = {}
        for number, item in enumerate(select.selects):
            if item.is_star:
                for name, source in sources.items():
                    columns |= source if item.text("table").upper() in ("", name) else {}
            else:
                columns[item.alias_or_name.upper() or str(number)] = text_of(item, sources)
        return columns

    def create(self, tree: exp.Create) -> None:
        own = None
        for option in list(tree.find_all(exp.Property)):
            if option.name.lower() == "default_ddl_collation":
                own = option.args["value"].name
        if tree.args.get("exists") and name_of(tree.this) in self.tables:
            return
        columns = self.query_columns(tree.expression, {}) if tree.expression else {}
        if tree.kind == "TABLE":
            default = self.default_collation if own is None else own
            columns = {
                name: Text(text.length or LONGEST, text.collation or default)
                for name, text in ({OTHERS: Text()} | columns).items()
            }
        self.tables[name_of(tree.this)] = Table(columns, own)

    def alter(self, table: Table, action: exp.Expr) -> bool:
        """Whether DuckDB has anything to do."""
        if isinstance(action, exp.AlterSet):
            table.default_collation = action.find(exp.Literal).name
            return False
        if isinstance(action, exp.AlterColumn):
            if table.columns[action.name.upper()].collation:
                raise ProgrammingError("cannot change a column to an incompatible collation")
            table.columns[action.name.upper()] = Text(int(action.find(exp.DataTypeParam).name))
            return False
        own = table.default_collation
        table.columns[action.name.upper()] = Text(
            LONGEST, self.default_collation if own is None else own
        )
        return True

    def write(self, tree: exp.Expr, columns: Columns, stored_names: list[str]) -> None:
        check_expressions(tree, {"": columns})
        if isinstance(tree, exp.Insert):
            names = [column.name for column in tree.this.expressions] or stored_names
            values = [fitted(exp.column(name), columns.get(name.upper())) for name in names]
            alias = exp.TableAlias(
                this=exp.to_identifier("written"),
                columns=[exp.to_identifier(name) for name in names],
            )
            rows = tree.expression
            rows = rows if isinstance(rows, exp.Values) else exp.Subquery(this=rows)
            rows.set("alias", alias)
            tree.set("expression", exp.select(*values).from_(rows))
            return
        if isinstance(tree, exp.Merge):
            self.query_columns(tree.args["using"], {})
        for action in list(tree.find_all(exp.Update, exp.Insert)):
            if isinstance(action, exp.Update):
                pairs = [(one.this, one.expression) for one in action.expressions]
            else:
                pairs = zip(
                    action.this.expressions, list(action.expression.expressions), strict=True
                )
            for column, value in pairs:
                value.replace(fitted(value, columns.get(column.name.upper())))

    def apply(self, tree: exp.Expr, connection) -> exp.Expr:
        """The statement as DuckDB has to run it, once its effect on text columns is noted."""
        name = name_of(tree) if isinstance(tree, exp.Drop) and tree.find(exp.Table) else ""
        self.tables.pop(name, None)
        if not isinstance(tree, exp.Create | exp.Alter | exp.Insert | exp.Update | exp.Merge):
            return tree
        name = name_of(tree.this) if tree.this.find(exp.Table) else ""
        if isinstance(tree, exp.Create) and "COST_ATTRIBUTION__" in name:
            self.create(tree)
        elif isinstance(tree, exp.Alter) and name in self.tables:
            changes = [self.alter(self.tables[name], action) for action in tree.actions]
            return (
                tree if any(changes) else exp.select("'Statement executed successfully.' as status")
            )
        elif name in self.tables:
            described = connection.execute(f"describe {name}").fetchall()
            self.write(tree, self.tables[name].columns, [row[0] for row in described])
        for collate in list(tree.find_all(exp.Collate)):
            collate.replace(collate.this)
        return tree

    def described(self, name: str, rows: exp.Expr) -> exp.Expr:
        """fakesnow's query for DESCRIBE TABLE, with each text column's length and collation."""
        types = exp.case()
        for column, (length, collation) in reversed(self.tables[name].columns.items()):
            written = f"VARCHAR({length})" + (f" COLLATE '{collation}'" if collation else "")
            is_named = "true" if column == OTHERS else f"column_name = '{column}'"
            types = types.when(f"data_type = 'TEXT' and {is_named}", exp.Literal.string(written))
        kind = next(item for item in rows.selects if item.alias == "type")
        kind.set("this", types.else_(kind.this))
        for column, policy in self.tables[name].policies.items():
            shown = next(item for item in rows.selects if item.alias == "policy name")
            named = exp.case().when(f"column_name = '{column}'", exp.Literal.string(policy))
            shown.set("this", named.else_(shown.this))
        return rows
