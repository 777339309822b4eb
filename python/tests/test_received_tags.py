"""Whatever `check` passes arrives unchanged, and whatever the encoders change is reported.

What arrives is worked out here from the encoders' raw output, by the adapters' own code.
"""

import json
import random

import pytest
from dbt.adapters.bigquery.connections import _sanitize_label
from dbt.adapters.databricks.utils import QueryTagsUtils

from emulators.databricks.tags import from_session_config

pytestmark = [pytest.mark.engines("duckdb"), pytest.mark.slow]

MODELS = 120
NATIVE_CONFIGS = {"snowflake": "query_tag", "bigquery": "labels", "databricks": "query_tags"}
CHANGE_CHECKS = {
    *("illegal-key", "reserved-key", "key-collision"),
    *("too-many-tags", "value-cut", "value-rewritten"),
}
MACROS = """
{% macro check_and_encode(warehouse) %}
    {% set quiet = cost_attribution.ca_tagging_run(warehouse) %}
    {% set busy = cost_attribution.ca_tagging_run(warehouse) %}
    {% do cost_attribution.ca_assume_scheduled_run(busy) %}
    {% set sent = {} %}
    {% for node in graph.nodes.values() if node.fqn[:2] == ['shop', 'random'] %}
        {% do sent.update({node.name: [encode(node, quiet), encode(node, busy)]}) %}
    {% endfor %}
    {% set findings = cost_attribution.ca_check_project(warehouse).findings %}
    {% do return({'findings': findings, 'sent': sent}) %}
{% endmacro %}

{% macro encode(node, run) %}
    {% set resolved = cost_attribution.ca_resolve_tags(node, run) %}
    {% set payload = cost_attribution.ca_tag_payload(node, run, resolved) %}
    {% if run.warehouse == 'databricks' %}
        {% do return([tojson(cost_attribution.ca_encode_databricks(run, payload, resolved))]) %}
    {% elif run.warehouse == 'bigquery' %}
        {% set labels = cost_attribution.ca_encode_bigquery(node, run, payload, resolved) %}
        {% do return([cost_attribution.ca_encode_comment(labels, resolved)]) %}
    {% endif %}
    {% do return([
        cost_attribution.ca_encode_comment(payload, resolved),
        cost_attribution.ca_encode_snowflake(run, payload, resolved),
    ]) %}
{% endmacro %}
"""
ODD_PIECES = [*"aZ ,:\\|%-/=.'\"*$\né団😀", "%2C", "*/", "@@", "--"]
ODD_KEYS = ["Area", "a-b", "a_b", "a.b", "1st", "größe", "node_id", "app", "@@x", "k" * 64, "a b"]
RESERVED = {"node_id", "app"}
LENGTHS = [62, 63, 64, 127, 128, 129, 400, 1000, 1001]


def random_tags(seed):
    """The tags of a node's `meta`, and its native ones. Most nodes have one odd thing at most."""
    chance = random.Random(seed)

    def value():
        kind = chance.choices(["plain", "odd", "long"], [8, 1, 1])[0]
        if kind == "odd":
            return "v" + "".join(chance.choices(ODD_PIECES, k=chance.randint(1, 3)))
        return "x" * chance.choice(LENGTHS) if kind == "long" else f"v-{chance.randrange(99)}"

    def tags(prefix):
        keys = [f"{prefix}{number}" for number in range(chance.randint(0, 2))]
        keys += chance.sample(ODD_KEYS, chance.choices([0, 1, 2], [16, 2, 1])[0])
        filler = range(chance.choices([0, chance.randint(4, 16), 50], [20, 4, 1])[0])
        return {key: value() for key in keys} | {f"{prefix}_{n}": "filler-" * 3 for n in filler}

    meta = {"team": value(), **tags("m")}
    return meta, {key: text for key, text in tags("n").items() if key not in meta}


CASES = {f"case_{seed}": random_tags(seed) for seed in range(MODELS)}


def node_config(meta, native):
    meta = {key if key == "team" else f"cost_tag_{key}": text for key, text in meta.items()}
    text = json.dumps(native)
    return {"meta": meta, "query_tag": text, "labels": native, "query_tags": text}


def received(warehouse, sent):
    tags = json.loads(sent)
    if warehouse == "bigquery":
        return {_sanitize_label(key): _sanitize_label(text) for key, text in tags.items()}
    if warehouse == "databricks":
        merged = QueryTagsUtils.merge_query_tags({}, QueryTagsUtils.parse_query_tags(sent), {})
        return from_session_config(QueryTagsUtils.format_query_tags_for_databricks(merged))
    return tags


@pytest.fixture(scope="module")
def answers(new_project):
    files = {
        f"models/random/{name}.sql": f"{{{{ config(**{node_config(*tags)!r}) }}}} select 1"
        for name, tags in CASES.items()
    }
    policy = {"severity": {"wrong-warehouse-config": "off"}}
    project = new_project(files | {"macros/encode.sql": MACROS}, models=False, policy=policy)
    calls = ", ".join(f"'{name}': check_and_encode('{name}')" for name in NATIVE_CONFIGS)
    return project.render(f"{{{calls}}} if execute else none")


@pytest.mark.parametrize("warehouse", NATIVE_CONFIGS)
def test_a_node_is_reported_exactly_when_its_tags_would_change(answers, warehouse):
    reported = {
        node_id.rpartition(".")[2]
        for finding in answers[warehouse]["findings"]
        if finding["rule"] in CHANGE_CHECKS and finding["severity"] == "error"
        for node_id in finding["files"]
    }
    changed = set()
    for name, (meta, native) in CASES.items():
        for channels in answers[warehouse]["sent"][name]:
            for sent in channels:
                # The payload keeps its own keys, so the node's need only the adapter's channel.
                own = {k: v for k, v in native.items() if sent is channels[-1] or k not in RESERVED}
                if not (meta | own).items() <= received(warehouse, sent).items():
                    changed.add(name)

    assert reported == changed
    assert MODELS / 5 < len(changed) < MODELS * 4 / 5
