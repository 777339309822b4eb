"""Finds the user's dbt project."""

import os
from pathlib import Path
from typing import Any

from cost_attribution.errors import UserError

PROJECT_FILE = "dbt_project.yml"
PACKAGE_FILES = ("packages.yml", "dependencies.yml")


def dbt_variable(name: str) -> str | None:
    """One of dbt's environment variables, under either of its prefixes."""
    return os.environ.get(f"DBT_ENGINE_{name}") or os.environ.get(f"DBT_{name}")


def find_project_dir(given: str | None) -> Path:
    """The given directory or, as in dbt, the nearest project at or above the current one."""
    given = given or dbt_variable("PROJECT_DIR")
    start = Path(given or ".").expanduser().resolve()
    for directory in [start] if given else [start, *start.parents]:
        if (directory / PROJECT_FILE).is_file():
            return directory
    raise UserError(
        f"There is no {PROJECT_FILE} in {start}{'' if given else ' or above it'}. "
        "Run this inside a dbt project, or name its directory with --project-dir."
    )


def local_packages(project_dir: Path) -> list[str]:
    """The names of the packages that the project installs from its own folders, at any depth."""
    names: dict[Path, str] = {}
    pending = [project_dir]
    while pending:
        directory = pending.pop()
        for file in PACKAGE_FILES:
            for entry in read_yaml(directory / file).get("packages") or []:
                path = (directory / str(entry.get("local", ""))).resolve()
                if "local" in entry and path not in names and (path / PROJECT_FILE).is_file():
                    names[path] = read_yaml(path / PROJECT_FILE).get("name", "")
                    pending.append(path)
    return sorted(set(names.values()) - {"cost_attribution"})


def scoped_vars(project_dir: Path) -> Any:
    """The vars under `cost_attribution:`, which dbt 2 shows only to the package's own nodes."""
    all_vars = read_yaml(project_dir / PROJECT_FILE).get("vars")
    return (all_vars.get("cost_attribution") if isinstance(all_vars, dict) else None) or {}


def read_yaml(path: Path) -> dict[str, Any]:
    """A file that is missing or broken has no keys. dbt reports it in its own words."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    yaml = YAML(typ="safe", pure=True)
    yaml.allow_duplicate_keys = True
    try:
        content = yaml.load(path)
    except (OSError, YAMLError):
        return {}
    return content if isinstance(content, dict) else {}
