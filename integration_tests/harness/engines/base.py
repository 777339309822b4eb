from datetime import UTC, datetime


class Engine:
    name: str
    unit: str
    storage_unit: str
    database: str

    def __init__(self):
        self.env = {}
        # Vars that the package needs in order to read this engine's system tables.
        self.settings = {}

    def target(self, schema):
        """The profile's target."""
        raise NotImplementedError

    def relation(self, schema, name):
        raise NotImplementedError

    def fetch(self, sql):
        """Column names, and rows of values."""
        raise NotImplementedError

    def load(self, queries, hours, services=()):
        """Replace the system tables with these rows: `history.Query`, `Hour` and `Service`."""
        raise NotImplementedError

    def drop_schema(self, schema):
        self.fetch(f"drop schema {self.relation(schema, '').rpartition('.')[0]} cascade")

    def check_statements(self):
        """Fail if the warehouse would have refused a statement that the emulator has run."""

    def record(self, project, *arguments, **options):
        """Run dbt, and return the statements that it sent."""
        before = len(self.server.statements())
        project.dbt(*arguments, **options)
        return self.server.statements()[before:]

    def rows(self, sql):
        """Rows as mappings, with lower-case names and times in UTC without a zone."""
        names, rows = self.fetch(sql)
        names = [name.lower() for name in names]
        return [dict(zip(names, map(without_zone, row), strict=True)) for row in rows]

    def stop(self):
        self.server.stop()


def without_zone(value):
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC).replace(tzinfo=None)
    return value
