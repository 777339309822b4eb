"""What the tests, the demo and the benchmark use to drive real dbt against local engines."""

from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]

# Nothing here may reach beyond loopback: no usage reports, and no probing for a cloud.
OFFLINE_ENV = {
    "DO_NOT_TRACK": "1",
    "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    "DBT_DISABLE_VERSION_CHECK": "1",
    "NO_PROXY": "127.0.0.1",
    "no_proxy": "127.0.0.1",
    "SNOWFLAKE_DISABLE_PLATFORM_DETECTION": "true",
    "SF_TELEMETRY_DISABLE_CONNECTION_SHAPE": "true",
    "AWS_EC2_METADATA_DISABLED": "true",
    "NO_GCE_CHECK": "true",
}

# Targets that dbt can parse and compile for, since neither connects.
LOGIN = {"host": "127.0.0.1", "schema": "analytics"}
OFFLINE_TARGETS = {
    "duckdb": {"path": "unused.duckdb"},
    "snowflake": LOGIN | dict.fromkeys(["account", "user", "password", "database"], "unused"),
    "bigquery": {"method": "oauth-secrets", "token": "unused", "project": "p", "dataset": "d"},
    "databricks": LOGIN | {"http_path": "/sql/1.0/warehouses/w", "token": "unused", "catalog": "c"},
}
