"""The package as an earlier release had it, taken from this repository's history."""

import io
import subprocess
import tarfile

from harness import REPOSITORY

# It writes archive format 1 and tag payload 1.
FIRST_RELEASE = "065cf30"
PACKAGE_PARTS = ["dbt_project.yml", "macros", "models", "analyses", "tests"]


def released_package(directory, commit=FIRST_RELEASE):
    command = ["git", "-C", REPOSITORY, "archive", commit, *PACKAGE_PARTS]
    archive = subprocess.run(command, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(directory, filter="data")
    return directory
