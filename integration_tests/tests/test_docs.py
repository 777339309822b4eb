"""The docs, against the code that they describe."""

import re

import pytest
import yaml

from harness import REPOSITORY
from harness.project import setup_block

PAGES = [*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")]


def yaml_examples(page):
    return [yaml.safe_load(text) for text in re.findall(r"(?s)```yaml\n(.*?)```", page.read_text())]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readmes_block_is_the_one_that_the_tests_use():
    block = yaml_examples(REPOSITORY / "README.md")[1]
    del block["vars"]
    assert block == setup_block("shop")


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_every_mart_is_listed():
    page = (REPOSITORY / "docs" / "marts.md").read_text()
    marts = [path.stem.partition("__")[2] for path in REPOSITORY.glob("models/*/marts/**/*.sql")]
    assert marts
    assert [mart for mart in marts if f"| `{mart}` |" not in page] == []


@pytest.mark.engines("duckdb")
def test_every_setting_is_listed_and_every_example_of_one_is_valid(new_project):
    examples = {}
    for page in PAGES:
        for example in yaml_examples(page):
            examples |= example.get("vars", {}) if isinstance(example, dict) else {}
    project = new_project()
    project.configure({"vars": examples})
    names, problems = project.render(
        "[cost_attribution.ca_all_setting_definitions() | list,"
        " cost_attribution.ca_setting_errors()]"
    )
    page = (REPOSITORY / "docs" / "settings.md").read_text()
    listed = set(re.findall(r"`cost_attribution_(\w+)`", page))
    assert listed == set(names)
    assert {name.removeprefix("cost_attribution_") for name in examples} <= listed
    assert problems == {}
