"""Type-check a GoogleSQL statement against declared tables, with Google's analyser."""

import functools
import os
import platform
import re
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from unittest import mock

import wasmtime
from google._upb._message import SetAllowOversizeProtos
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message
from zetasql import types
from zetasql.api import CatalogBuilder
from zetasql.core.exceptions import ServerError
from zetasql.core.local_service import ZetaSqlLocalService, local_service_pb2

# "INT64" is a scalar, [T] an array of T, and {"name": T} a struct.
type ColumnType = str | list[ColumnType] | Mapping[str, ColumnType]
type Tables = Mapping[str, Mapping[str, ColumnType]]

STRING_COMMENT_OR_NAME = re.compile(
    r"""(?s)'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|/\*.*?\*/|(?:--|#)[^\n]*|`([^`]*)`"""
)

compile_module = wasmtime.Module.from_file
SetAllowOversizeProtos(True)  # A model's tree is deeper than protobuf's usual limit.


class InvalidStatementError(Exception):
    """The analyser rejects the statement."""


def cache_file() -> Path:
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    build = f"{version('zetasql')}-{version('wasmtime')}-{platform.machine()}"
    return root / "emulators" / "wasm" / f"zetasql-{build}.cwasm"


def cached_module(engine: wasmtime.Engine, path: str) -> wasmtime.Module:
    """Compiling the WASM module is nearly all of the start-up time, so do it once."""
    cache = cache_file()
    if cache.exists():
        try:
            return wasmtime.Module.deserialize_file(engine, str(cache))
        except wasmtime.WasmtimeError:
            pass  # Damaged, or compiled for another processor.
    module = compile_module(engine, path)
    cache.parent.mkdir(parents=True, exist_ok=True)
    partial = cache.with_suffix(f".{os.getpid()}")
    partial.write_bytes(module.serialize())
    partial.replace(cache)
    return module


@functools.cache
def service() -> ZetaSqlLocalService:
    with mock.patch.object(wasmtime.Module, "from_file", cached_module):
        return ZetaSqlLocalService.get_instance()


@functools.cache
def language() -> types.LanguageOptions:
    service()  # The next line would otherwise start the service without the cache.
    options = types.LanguageOptions.maximum_features()
    options.product_mode = types.ProductMode.PRODUCT_EXTERNAL  # BigQuery's type names.
    options.reserved_keywords = ["QUALIFY"]
    options.supported_statement_kinds = []  # Empty means all: DDL and DML too.
    return options


def sql_type(declared: ColumnType) -> types.Type:
    if isinstance(declared, str):
        return types.Type(type_kind=getattr(types.TypeKind, f"TYPE_{scalar(declared)}"))
    if isinstance(declared, list):
        array = types.ArrayType(element_type=sql_type(declared[0]))
        return types.Type(type_kind=types.TypeKind.TYPE_ARRAY, array_type=array)
    fields = [
        types.StructField(field_name=name, field_type=sql_type(kind))
        for name, kind in declared.items()
    ]
    struct = types.StructType(field=fields)
    return types.Type(type_kind=types.TypeKind.TYPE_STRUCT, struct_type=struct)


def scalar(name: str) -> str:
    """The analyser's own name for a BigQuery type."""
    return "DOUBLE" if name.upper() == "FLOAT64" else name.upper()


def child_catalog(parent: types.SimpleCatalog, name: str) -> types.SimpleCatalog:
    if all(child.name != name for child in parent.catalog):
        parent.catalog.append(types.SimpleCatalog(name=name))
    return next(child for child in parent.catalog if child.name == name)


def build_catalog(tables: Tables) -> types.SimpleCatalog:
    functions = types.ZetaSQLBuiltinFunctionOptions(language_options=language())
    root = CatalogBuilder("root").with_builtin_functions(functions).build()
    # BigQuery has this alias, and the analyser does not.
    root.named_type.append(types.SimpleCatalog.NamedType(name="bigint", type=sql_type("INT64")))
    for path, declared in tables.items():
        *parents, name = path.split(".")
        columns = [
            types.SimpleColumn(name=column, type=sql_type(kind))
            for column, kind in declared.items()
        ]
        catalog = functools.reduce(child_catalog, parents, root)
        catalog.table.append(types.SimpleTable(name=name, column=columns))
    return root


def split_dotted_name(match: re.Match[str]) -> str:
    """BigQuery reads `a.b` as two names; the analyser reads it as one."""
    return match[0] if match[1] is None else match[0].replace(".", "`.`")


def call(method: str, request: types.ProtoModel, response: type[Message]) -> Message:
    """The library's own methods copy the whole tree into Python objects, which is far slower."""
    try:
        return service().wasm_client.call_grpc_func(
            f"ZetaSqlLocalService_{method}", request.to_proto(), response
        )
    except ServerError as error:
        raise InvalidStatementError(error.message) from None


def declared_type(resolved: Message) -> ColumnType:
    if resolved.HasField("array_type"):
        return [declared_type(resolved.array_type.element_type)]
    if resolved.HasField("struct_type"):
        return {f.field_name: declared_type(f.field_type) for f in resolved.struct_type.field}
    return types.TypeKind(resolved.type_kind).name.removeprefix("TYPE_")


def check(sql: str, tables: Tables) -> Tables:
    """Raise InvalidStatementError unless this one statement is valid over `tables`.
    Return the table or view that it creates from a query, if any."""
    request = types.AnalyzeRequest(
        sql_statement=STRING_COMMENT_OR_NAME.sub(split_dotted_name, sql),
        simple_catalog=build_catalog(tables),
        options=types.AnalyzerOptions(language_options=language()),
    )
    node = call("Analyze", request, local_service_pb2.AnalyzeResponse).resolved_statement
    while "node" in node.DESCRIPTOR.oneofs_by_name:
        node = getattr(node, node.WhichOneof("node"))
    if node.DESCRIPTOR.name == "ResolvedCreateTableAsSelectStmtProto":
        columns = node.output_column_list
    elif node.DESCRIPTOR.name == "ResolvedCreateViewStmtProto":
        columns = node.parent.output_column_list
    else:
        return {}
    name = ".".join(node.parent.parent.name_path)
    return {name: {column.name: declared_type(column.column.type) for column in columns}}


def check_script_syntax(sql: str) -> None:
    """The analyser has no types for a script, so only its parser can read one."""
    request = types.ParseRequest(sql_statement=sql, options=language(), allow_script=True)
    call("Parse", request, Empty)
