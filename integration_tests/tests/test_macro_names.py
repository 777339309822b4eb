"""The names of the package's macros, and the direction in which they call each other."""

import re
from pathlib import Path

import dbt.include

from harness import REPOSITORY

MACROS = REPOSITORY / "macros"
# Each folder may call only itself and those before it.
LAYERS = [
    "utils",
    "cross_db",
    "settings",
    "warehouses",
    "tagging",
    "modeling",
    "checks",
    "commands",
]
PUBLIC = {"query_comment", "tags", "validate", "set_query_tag", "unset_query_tag"}


def definitions(*folders):
    """(the macro's name without an adapter's prefix, its file)"""
    for file in (file for folder in folders for file in Path(folder).rglob("*.sql")):
        for name in re.findall(r"\{%-?\s*macro\s+(\w+)", file.read_text()):
            yield name.rpartition("__")[2], file


def layer(file):
    return LAYERS.index(file.relative_to(MACROS).parts[0])


def test_only_the_query_tag_macros_share_a_name_with_dbts():
    """The dispatch entry lets this package's macros replace dbt's in users' own models."""
    shared = dict(definitions(MACROS)).keys() & dict(definitions(*dbt.include.__path__)).keys()
    assert shared == {"set_query_tag", "unset_query_tag"}


def test_every_internal_macro_has_the_prefix():
    """In a hook on one of our models, our macros would shadow the project's own."""
    assert {name for name, _ in definitions(MACROS) if not name.startswith("ca_")} == PUBLIC


def test_folders_call_one_way():
    lowest = {}
    for name, file in definitions(MACROS):
        lowest[name] = min(layer(file), lowest.get(name, len(LAYERS)))
    upward = [
        (file.name, name)
        for file in MACROS.rglob("*.sql")
        for name in re.findall(r"\bca_\w+", re.sub(r"(?s)\{#.*?#\}", "", file.read_text()))
        if lowest.get(name, 0) > layer(file)
    ]
    assert upward == []
