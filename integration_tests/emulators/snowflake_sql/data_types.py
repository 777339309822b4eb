"""Snowflake's type names, and which types go together. Precision and time zones are ignored."""

from sqlglot import exp

from .errors import require

INTEGERS = "int integer bigint smallint tinyint byteint"
FLOATS = "float float4 float8 double real"
NAMES = {
    "number": f"number decimal numeric {INTEGERS} {FLOATS}",
    "text": "varchar char character string text",
    "boolean": "boolean",
    "date": "date",
    "timestamp": "datetime timestamp timestamp_ltz timestamp_ntz timestamp_tz",
    "variant": "variant",
    "object": "object",
    "array": "array",
}
TYPES = {name: kind for kind, names in NAMES.items() for name in names.split()}
MAX_PRECISION, MAX_SCALE = 38, 37

# {type: the types that can stand for it}. Snowflake converts more, such as text to a number,
# but whether that works depends on the data. A "date text" is a constant like '2026-01-31'.
IMPLICIT = {
    "text": {"date text"},
    "date": {"date text"},
    "timestamp": {"date text", "date"},
    "variant": {"object", "array"},
}
# {type: the types that CAST turns into it}. Any type can become text or a variant.
CASTS = {
    "number": {"text", "boolean", "variant"},
    "boolean": {"text", "number", "variant"},
    "date": {"text", "timestamp", "variant"},
    "timestamp": {"text", "number", "variant"},
    "object": {"variant"},
    "array": {"variant", "object"},
}


def named_type(node: exp.DataType) -> str:
    name = node.meta.get("written", "")
    require(name in TYPES, f"{name} is not a listed type")
    sizes = [size.name for size in node.expressions if isinstance(size, exp.DataTypeParam)]
    require(len(sizes) == len(node.expressions), "a nested type is not listed", node)
    if sizes and TYPES[name] == "number":
        require(name not in f"{INTEGERS} {FLOATS}".split(), f"{name} takes no precision")
        precision, scale, *_ = *map(int, sizes), 0
        fit = precision <= MAX_PRECISION and scale <= min(precision, MAX_SCALE)
        require(fit, "precision or scale out of range", node)
    return TYPES[name]


def fits(given: str, wanted: str) -> bool:
    return given in (wanted, "null") or given in IMPLICIT.get(wanted, ())


def can_cast(given: str, wanted: str) -> bool:
    return fits(given, wanted) or wanted in ("text", "variant") or given in CASTS[wanted]


def common_type(types: list[str], node: exp.Expr) -> str:
    """The type of values that are compared, or that end in one column."""
    common = [wanted for wanted in types if all(fits(given, wanted) for given in types)]
    require(common, f"cannot mix {' and '.join(sorted(set(types) - {'null'}))}", node)
    return common[0]
