"""The manual, in step with the checks and the commands."""

import re

from cost_attribution.commands import COMMANDS
from harness import REPOSITORY


def read(*paths):
    return "".join((REPOSITORY / path).read_text(encoding="utf-8") for path in paths)


CHECKS = {
    name: severity
    for names, severity in re.findall(
        r"\[([^]]*)\], '(\w+)'", read("macros/settings/severities.sql")
    )
    for name in re.findall(r"'([a-z-]+)'", names)
}


def test_the_page_lists_every_check_with_its_severity():
    assert CHECKS
    assert (
        dict(re.findall(r"(?m)^\| `([a-z-]+)` \| (error|warning) \|", read("docs/checks.md")))
        == CHECKS
    )


def test_every_check_is_raised_by_a_macro_and_expected_by_a_test():
    macros = REPOSITORY.glob("macros/**/*.sql")
    raised = read(*(path for path in macros if path.name != "severities.sql"))
    expected = read(*REPOSITORY.glob("*/tests/test_*.py"))
    assert [name for name in CHECKS if f"'{name}'" not in raised] == []
    assert [name for name in CHECKS if f'"{name}"' not in expected] == []


def test_every_command_is_in_the_manual():
    manual = read(*REPOSITORY.glob("docs/*.md"))
    assert [name for name in COMMANDS if f"cost-attribution {name}" not in manual] == []
