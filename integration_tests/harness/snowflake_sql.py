"""Checks the package's Snowflake statements, in the order in which they were sent."""

import re

from emulators.snowflake_sql.check import check
from emulators.snowflake_sql.errors import InvalidStatementError

OURS = re.compile(r"(?i)cost_attribution|snowflake\.\w+_usage\.|in database snowflake\b")
QUOTED_OR_COMMENT = re.compile(
    r"""(?s)('(?:[^'\\]+|\\.)*+'|"[^"]*"|\$\$.*?\$\$)|/\*.*?\*/|--[^\n]*"""
)
NAME = r'(?:\w+|"[^".]+")'
TABLE = re.compile(rf'(?<![\w"]){NAME}\.{NAME}\.{NAME}')
# Statements with no expression to check, and the rows that tests load into the system tables.
UNCHECKED = re.compile(
    rf"""(?ix) (begin|commit|rollback) \s*;?$
    | (use|grant|revoke|comment\s+on|alter\s+session|describe\s+table|create\s+schema) \s
    | execute \s+ immediate \s
    | alter \s+ table \s+ \S+ \s+ modify \s+ column \s+ \w+ \s+ (un)?set \s+ masking \s
    | show \s+ (terse\s+)? (objects|schemas|user\s+functions|grants|parameters) \s
    | alter \s+ table \s+ \S+ \s+ alter \s+ {NAME} \s+ comment \s
    | insert \s+ into \s+ snowflake\."""
)
DROP = re.compile(r"(?i)drop\s+(?:table|view|schema)\s+(?:if\s+exists\s+)?([^\s;]+)")
CREATE = re.compile(r"(?i)create\s[\w\s]*?(?:table|view)\s+(if\s+not\s+exists\s)?")
# What changes from one run or project to the next: schemas, times, dates and JSON documents.
CHANGING = [
    (re.compile(r"(?i)\bs[0-9a-f]{8}"), "s"),
    (re.compile(r"\b\d{10,}\b"), "0000000000"),
    (re.compile(r"'\d{4}-\d\d-\d\d[\d :.]*'"), "'0000-00-00'"),
    (re.compile(r"""'\{"(?:[^'\\]+|\\.)*+'"""), "'{}'"),
]


def stored_name(name):
    return ".".join(part[1:-1] if '"' in part else part.upper() for part in name.split("."))


def shape_of(sql):
    for pattern, constant in CHANGING:
        sql = pattern.sub(constant, sql)
    return sql


class Checker:
    """It learns every table from the statement that made it, so it asks the emulator nothing."""

    def __init__(self):
        self.tables = {}
        # {a valid statement's shape and its tables' columns: the columns that it makes}
        self.seen = {}

    def check_if_ours(self, sql):
        code = QUOTED_OR_COMMENT.sub(lambda found: found[1] or " ", sql).strip()
        is_ours = OURS.search(sql)
        if dropped := DROP.match(code):
            prefix = f"{stored_name(dropped[1])}."
            self.tables = {n: c for n, c in self.tables.items() if not f"{n}.".startswith(prefix)}
        # A user's table is read too, because it can stand for a system table.
        elif (is_ours or CREATE.match(code)) and not UNCHECKED.match(code):
            try:
                self.check(code)
            except InvalidStatementError as error:
                if is_ours:
                    raise InvalidStatementError(f"Not Snowflake's SQL: {error}\n{sql}") from None

    def check(self, code):
        names = [stored_name(name) for name in TABLE.findall(code)]
        created = CREATE.match(code)
        read = tuple(tuple(self.tables.get(name, ())) for name in names[bool(created) :])
        key = shape_of(code), read
        if key not in self.seen:
            self.seen[key] = check(code, self.tables)
        if self.seen[key] and names:
            is_kept = created and created[1] and names[0] in self.tables
            if not is_kept:
                self.tables[names[0]] = self.seen[key]
