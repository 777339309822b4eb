"""Imported by the process that every dbt run is forked from, so that each starts with a parse done.

Most of a short run is importing dbt and turning Jinja text into code. Both give the same result
every time, so they are done here once, on a project that installs the package.
"""

import functools
import gc
import os
import tempfile
from pathlib import Path
from types import SimpleNamespace

import jinja2
from dbt.adapters.factory import reset_adapters
from dbt.cli.main import dbtRunner
from dbt_common.tests import enable_test_caching

from harness import OFFLINE_ENV, OFFLINE_TARGETS
from harness.project import Project


def remember_compiled_templates():
    compile_template, compiled = jinja2.Environment.compile, {}

    @functools.wraps(compile_template)
    def remembered(environment, source, *arguments, **options):
        if arguments or options or not isinstance(source, str):
            return compile_template(environment, source, *arguments, **options)
        key = type(environment), source
        if key not in compiled:
            compiled[key] = compile_template(environment, source)
        return compiled[key]

    jinja2.Environment.compile = remembered


def compile_the_package(directory, warehouse):
    target = {"type": warehouse} | OFFLINE_TARGETS[warehouse]
    project = Project(directory, SimpleNamespace(env={}, target=lambda _: target))
    project.prepare()
    offline = ["--quiet", "--no-populate-cache", "--no-introspect", "--log-level-file", "none"]
    places = ["--project-dir", str(directory), "--profiles-dir", str(directory)]
    # The static parser starts threads, which a fork would wait for in vain.
    dbtRunner().invoke(["compile", "--no-static-parser", *offline, *places])


os.environ.update(OFFLINE_ENV)
enable_test_caching()
remember_compiled_templates()
with tempfile.TemporaryDirectory() as temporary:
    for name in "snowflake", "bigquery", "databricks":
        compile_the_package(Path(temporary) / name, name)
# The collector would otherwise walk, and so copy, all of this in every fork.
reset_adapters()
gc.collect()
gc.freeze()
