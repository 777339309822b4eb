"""Runs dbt 2, with its database drivers loaded from disk and not downloaded."""

import importlib.util
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from harness import REPOSITORY

ENVIRONMENT = REPOSITORY / ".venvs" / "dbt-2.0"


def run_dbt_two(arguments, directory, env):
    """The exit code and output. DuckDB's Python module is also its driver, given libpython."""
    assert ENVIRONMENT.exists(), f"{ENVIRONMENT} is missing; run `make install`"
    drivers = {
        "libduckdb.so": importlib.util.find_spec("_duckdb").origin,
        "libadbc_driver_snowflake.so": next(ENVIRONMENT.rglob("libadbc_driver_snowflake.so")),
    }
    python = Path(sysconfig.get_config_var("LIBDIR"), sysconfig.get_config_var("INSTSONAME"))
    with tempfile.TemporaryDirectory() as folder:
        for name, path in drivers.items():
            Path(folder, name).symlink_to(path)
        loading = {
            "DBT_LOAD_STANDARD_SNOWFLAKE_DRIVER": "1",
            "LD_LIBRARY_PATH": folder,
            "LD_PRELOAD": str(python),
            "RUST_BACKTRACE": "0",
        }
        command = [ENVIRONMENT / "bin" / "dbt", *arguments]
        done = subprocess.run(
            command, cwd=directory, env=env | loading, capture_output=True, text=True
        )
    return done.returncode, done.stdout + done.stderr
