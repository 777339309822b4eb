"""What fakesnow needs to run dbt's SQL. These patch private names: keep the pins."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any

import duckdb
import fakesnow.arrow
import fakesnow.expr
import fakesnow.transforms
import objects
import pyarrow as pa
import text_columns
from fakesnow.cursor import FakeSnowflakeCursor as Cursor
from snowflake.connector.errors import ProgrammingError
from sqlglot import exp
from sqlglot.dialects import Snowflake

account = text_columns.Account()

original_describe = fakesnow.transforms.describe_table
original_explode = Cursor._transform_explode
original_execute = Cursor.execute
original_key_command = fakesnow.expr.key_command
original_timestamps = fakesnow.arrow.timestamp_to_sf_struct


def make_permanent(tree: exp.Expression) -> None:
    """DuckDB refuses a temporary object in a named catalog, which is how dbt stages
    incremental models, snapshots and unit tests. dbt drops or replaces them anyway."""
    for temporary in list(tree.find_all(exp.TemporaryProperty)):
        temporary.pop()


def drop_description(tree: exp.Expression) -> None:
    """fakesnow fails on an apostrophe in a table's comment, and nothing reads that back."""
    if properties := isinstance(tree, exp.Create) and tree.args.get("properties"):
        # pop() would remove the wrong one: the parser misnumbers a statement's properties.
        kept = [p for p in properties.expressions if not isinstance(p, exp.SchemaCommentProperty)]
        properties.set("expressions", kept)


def name_the_account(tree: exp.Expression) -> None:
    """fakesnow has neither current_account() nor current_account_name()."""
    for call in list(tree.find_all(exp.CurrentAccount, exp.CurrentAccountName)):
        call.replace(exp.Literal.string("EMULATOR"))


def epoch_in_utc(tree: exp.Expression) -> None:
    """Snowflake counts a number from 1970 UTC; fakesnow shifts it by the session's zone."""
    for call in list(tree.find_all(exp.UnixToTime))[::-1]:
        if call.text("scale") == "3":
            moment = exp.Anonymous(this="epoch_ms", expressions=[call.this])
            target = call.args.get("target_type")
            if target and target.is_type(exp.DType.TIMESTAMPLTZ):
                moment = exp.Anonymous(
                    this="timezone", expressions=[exp.Literal.string("UTC"), moment]
                )
            call.replace(moment)


def format_dates(tree: exp.Expression) -> None:
    """fakesnow ignores the format of TO_CHAR."""
    for call in list(tree.find_all(exp.ToChar)):
        if pattern := call.args.get("format"):
            call.replace(exp.TimeToStr(this=call.this, format=Snowflake.format_time(pattern)))


def keep_backslashes(tree: exp.Expression) -> None:
    """The parser has decoded a pattern's escapes, and fakesnow would decode them again."""
    for call in tree.find_all(exp.RegexpReplace):
        if call.expression.is_string:
            call.expression.set("this", call.expression.name.replace("\\", "\\\\"))


def concatenate_arrays(tree: exp.Expression) -> None:
    """fakesnow keeps an ARRAY as JSON, which its ARRAY_CAT does not take."""
    for call in list(tree.find_all(exp.ArrayConcat)):
        arrays = [call.this, *call.expressions]
        texts = [objects.call("json_extract", a, exp.Literal.string("$[*]")) for a in arrays]
        call.replace(objects.call("list_concat", *texts))


def explode(cursor: Cursor, tree: exp.Expression) -> list[exp.Expression]:
    tree = account.apply(tree, cursor._duck_conn)
    make_permanent(tree)
    drop_description(tree)
    name_the_account(tree)
    objects.translate_objects(tree)
    epoch_in_utc(tree)
    format_dates(tree)
    keep_backslashes(tree)
    concatenate_arrays(tree)
    # fakesnow splits a MERGE into several statements, which fails inside dbt's BEGIN
    # and on its snapshot merge. DuckDB has a MERGE of its own.
    if isinstance(tree, exp.Merge):
        return [tree]
    return original_explode(cursor, tree)


def describe_table(tree: exp.Expression, *args: Any, **kwargs: Any) -> exp.Expression:
    name = (
        text_columns.name_of(tree)
        if isinstance(tree, exp.Describe) and tree.find(exp.Table)
        else None
    )
    rows = original_describe(tree, *args, **kwargs)
    if name and rows is not tree and (database := tree.find(exp.Table).args.get("catalog")):
        # fakesnow would look for the table among those of the session's database.
        rows.find(exp.Table).set("catalog", database.copy())
    return account.described(name, rows) if name in account.tables else rows


def key_command(tree: exp.Expression) -> str:
    """DuckDB's MERGE returns one row count, as an UPDATE does."""
    return "UPDATE" if isinstance(tree, exp.Merge) else original_key_command(tree)


@contextlib.contextmanager
def listing_in_utc(cursor: Cursor, command: str) -> Iterator[None]:
    """fakesnow cannot return an LTZ value in another zone, and SHOW returns creation times."""
    duck = cursor._duck_conn
    if not command.lstrip().lower().startswith("show"):
        yield
        return
    zone = duck.execute("select current_setting('TimeZone')").fetchone()
    duck.execute("set session TimeZone = 'UTC'")
    try:
        yield
    finally:
        duck.execute("set session TimeZone = ?", zone)


class Stopwatch:
    """The CPU time that DuckDB has spent on the client's SQL.

    It leaves out the time taken to translate it, and to keep fakesnow's own catalog.
    """

    seconds = 0.0

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def __getattr__(self, name: str) -> Any:
        return getattr(self.connection, name)

    def execute(self, sql: str, *args: Any, **kwargs: Any) -> Any:
        start = time.process_time()
        try:
            return self.connection.execute(sql, *args, **kwargs)
        finally:
            if "._fs_information_schema." not in sql:
                Stopwatch.seconds += time.process_time() - start


def execute(cursor: Cursor, command: str, *args: Any, **kwargs: Any) -> Cursor:
    """An error inside BEGIN blocks a DuckDB session until ROLLBACK; dbt sends none."""
    if not isinstance(cursor._duck_conn, Stopwatch):
        cursor._duck_conn = Stopwatch(cursor._duck_conn)
    try:
        with listing_in_utc(cursor, command):
            return original_execute(cursor, command, *args, **kwargs)
    except Exception as error:
        with contextlib.suppress(duckdb.Error):
            cursor._duck_conn.execute("rollback")
        if isinstance(error, duckdb.Error):  # fakesnow would hide the message.
            raise ProgrammingError(str(error), errno=100000, sqlstate="22000") from error
        raise


def keep_dollar_words(_cursor: Cursor, sql: str) -> str:
    """fakesnow reads $word as a session variable even inside a string or a comment."""
    return sql


def keep_null_timestamps(column: Any) -> Any:
    """fakesnow sends a null timestamp as the start of 1970."""
    struct = original_timestamps(column)
    parts = struct.flatten()
    return pa.StructArray.from_arrays(parts, fields=list(struct.type), mask=parts[0].is_null())


def keep_sums_exact(tree: exp.Expression) -> exp.Expression:
    """fakesnow sums everything as a double, in case it is text. Snowflake sums numbers exactly."""
    return tree


def install(database: duckdb.DuckDBPyConnection) -> None:
    # DuckDB would otherwise download an extension when a statement asks for one.
    database.execute("set global autoinstall_known_extensions = false")
    database.execute("set global threads = 1")
    # Snowflake fails on a division by zero, where DuckDB would return infinity.
    database.execute("set global ieee_floating_point_ops = false")
    database.execute(objects.MACROS)
    database.execute(text_columns.MACRO)
    fakesnow.transforms.describe_table = describe_table
    Cursor._transform_explode = explode
    Cursor.execute = execute
    Cursor._inline_variables = keep_dollar_words
    fakesnow.expr.key_command = key_command
    fakesnow.transforms.numeric_agg_implicit_cast = keep_sums_exact
    fakesnow.arrow.timestamp_to_sf_struct = keep_null_timestamps
