"""Type-checks the package's BigQuery statements, in the order in which they were sent."""

import contextlib
import re

from google.api_core.exceptions import NotFound

from emulators.googlesql.check import InvalidStatementError, check, check_script_syntax
from harness.engines.bigquery_views import VIEWS, columns_of

OURS = re.compile(r"`[^`]*cost_attribution[^`]*`|`region-")
TABLE = re.compile(r"`([^`]+)`\.`([^`]+)`\.`([^`]+)`")
REGION_VIEW = re.compile(r"`([^`]+)`\.`(region-[^`]+)`\.INFORMATION_SCHEMA\.([A-Z_]+)")
COMMENT = r"\s*(?:/\*.*?\*/\s*)?"
SCRIPT = re.compile(rf"{COMMENT}declare ")
ALTERED = re.compile(rf"(?i){COMMENT}alter\s+table\s+{TABLE.pattern}\s+add ")
# dbt's own reads of a dataset's metadata, for which the analyser has no tables.
CATALOG = re.compile(r"`\.(INFORMATION_SCHEMA\.(TABLES|SCHEMATA|COLUMNS)|__TABLES__)")


class TypeChecker:
    """A table that the package made keeps the analyser's types, which are BigQuery's own."""

    def __init__(self, client):
        self.client = client
        self.tables = {}

    def check_if_ours(self, sql):
        if not OURS.search(sql) or CATALOG.search(sql):
            return
        if altered := ALTERED.match(sql):
            # The emulator has added the columns already, so only the syntax can be checked.
            self.tables.pop(".".join(altered.groups()), None)
        try:
            if altered or SCRIPT.match(sql):
                check_script_syntax(sql)
            else:
                self.tables |= check(sql, self.tables_named_in(sql))
        except InvalidStatementError as error:
            raise InvalidStatementError(f"BigQuery would refuse this: {error}\n{sql}") from None

    def tables_named_in(self, sql):
        tables = {
            f"{project}.{region}.INFORMATION_SCHEMA.{view}": VIEWS[view.lower()]
            for project, region, view in REGION_VIEW.findall(sql)
        }
        for name in {".".join(parts) for parts in TABLE.findall(sql)}:
            tables[name] = self.tables.get(name) or self.stored_columns(name)
        return {name: columns for name, columns in tables.items() if columns}

    def stored_columns(self, name):
        """None for a name that is only text, as in a node's description."""
        with contextlib.suppress(NotFound):
            return columns_of(self.client.get_table(name).schema)
