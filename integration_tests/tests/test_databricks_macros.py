"""The Databricks encoder and links, rendered with no server and judged by the adapter."""

import hashlib
import json
import random
import re
from urllib.parse import unquote

import pytest
from dbt.adapters.databricks.utils import QueryTagsUtils
from dbt_common.exceptions import DbtValidationError

pytestmark = pytest.mark.engines("duckdb")

MACROS = """
{% macro render_cases() %}
    {% set cases = fromjson(env_var('TEST_CASES')) %}
    {% set run = cost_attribution.ca_tagging_run('databricks') %}
    {% set rendered = {'tags': {}, 'links': {}} %}
    {% for name, node in cases.nodes.items() %}
        {% set resolved = cost_attribution.ca_resolve_tags(node, run) %}
        {% set payload = cost_attribution.ca_tag_payload(node, run, resolved) %}
        {% do rendered.tags.update(
            {name: cost_attribution.ca_encode_databricks(run, payload, resolved)}
        ) %}
    {% endfor %}
    {% for name, (host, path, id, parts) in cases.links.items() %}
        {% set workspace = cost_attribution.ca_databricks_workspace(host, path, id) %}
        {% do rendered.links.update(
            {name: cost_attribution.databricks__ca_catalog_link(parts, workspace)}
        ) %}
    {% endfor %}
    {% do return(tojson(rendered)) %}
{% endmacro %}
"""
AUTOMATIC = dict.fromkeys(QueryTagsUtils.RESERVED_KEYS, "x")
PROFILE = {"env": "production", "team": "platform", "region": "eu", "tier": "gold"}
PIECES = [*"ab ,:\\|%-/=.'\"\n{}é団😀", "%2C", "%25", "%7C", "@@", "\ud800", "x" * 60, "${x}"]
KEYS = ["team", "env", "job", "git_sha", "run_url", "trigger", "dbt_run", "node_id", "feature"]
KEYS += ["pull_request"]


def node(meta=None, query_tags=None, name="orders", materialized="table"):
    return {
        "unique_id": f"model.shop.{name}",
        "resource_type": "model",
        "checksum": {"checksum": "0" * 64},
        "config": {"materialized": materialized, "meta": meta or {}, "query_tags": query_tags},
    }


def numbered(count, prefix="own"):
    return {f"{prefix}{number}": "v" for number in range(count)}


def random_node(seed):
    chance = random.Random(seed)

    def text():
        return "".join(chance.choices(PIECES, k=chance.choice([0, 1, 3, 8, 60])))

    def tags(prefix):
        keys = [chance.choice([*KEYS, *AUTOMATIC, *[text()] * 9]) for _ in range(seed % 25)]
        return {prefix + key: chance.choice([text(), text(), 7, None, [text()]]) for key in keys}

    native = chance.choice([None, text(), tags(""), json.dumps(tags("")), "[1]"])
    return node(tags("cost_tag_") | {"team": text()}, native, name="m" * chance.randint(1, 300))


AWKWARD = "R&D: 100%2C, a\\b|c %"
NODES = {
    "plain": node({"team": "finance", "owner": "someone@example.com"}),
    "awkward": node({"team": AWKWARD, "cost_tag_job": "a|b, c", "cost_tag_git_sha": "f" * 40}),
    "long_a": node({"team": "x" * 127 + ":a"}),
    "long_b": node({"team": "x" * 127 + ":b"}),
    "native": node({"team": "finance"}, '{"team": "growth", "cost-center": "7", "Mixed": ""}'),
    "not_json": node(query_tags="nightly"),
    "sixteen": node({"team": "finance"}, json.dumps(numbered(16))),
    "eleven": node({"team": "finance"}, json.dumps(numbered(11))),
    "crowded": node({"team": "finance", "cost_center": "7"} | numbered(30, "cost_tag_t")),
    "metric_view": node(materialized="metric_view"),
    "named_metric_view": node({"cost_tag_feature": "kpis"}, materialized="metric_view"),
} | {f"random_{seed}": random_node(seed) for seed in range(150)}

AWS, AZURE = "dbc-1a2b.cloud.databricks.com", "adb-123.4.azuredatabricks.net"
GCP, TABLE = "456.7.gcp.databricks.com", ["main", "sales", "orders"]
PAGE = "explore/data/main/sales/orders"
# {case: ((host, http_path, the setting, the relation), its URL or a word of its problem)}
LINKS = {
    "aws": ((AWS, "", None, TABLE), f"https://{AWS}/{PAGE}"),
    "setting": ((AWS, "", "99", TABLE), f"https://{AWS}/{PAGE}?o=99"),
    "azure": ((AZURE, "", "123", TABLE), f"https://{AZURE}/{PAGE}?o=123"),
    "gcp": ((GCP, "", None, TABLE), f"https://{GCP}/{PAGE}?o=456"),
    "http_path": ((AWS, "/sql/1.0/warehouses/a?o=5", None, TABLE), f"https://{AWS}/{PAGE}?o=5"),
    "pasted": (
        (f" https://token:unused@{AWS.upper()}/browse?o=8&token=unused ", "", None, TABLE),
        f"https://{AWS}/{PAGE}?o=8",
    ),
    "names": (
        (AWS, "", None, ["my-catalog", "`a b`", "x/é?#"]),
        f"https://{AWS}/explore/data/my-catalog/a%20b/x%2F%C3%A9%3F%23",
    ),
    "no_host": (("", "", "99", TABLE), "host"),
    "two_parts": ((AWS, "", None, [None, "sales", "orders"]), "catalog"),
    "contradiction": ((AZURE, "", "99", TABLE), "123, 99"),
}


@pytest.fixture(scope="module")
def rendered(new_project):
    cases = {"nodes": NODES, "links": {name: given for name, (given, _) in LINKS.items()}}
    outcome = new_project({"macros/cases.sql": MACROS}, models=False).dbt(
        *("compile", "--quiet", "--no-populate-cache", "--inline", "{{ render_cases() }}"),
        env={"TEST_CASES": json.dumps(cases)},
    )
    return json.loads(outcome.output)


@pytest.fixture(scope="module")
def tags(rendered):
    return rendered["tags"]


def own_tags(given):
    try:
        return QueryTagsUtils.parse_query_tags(given["config"]["query_tags"])
    except (DbtValidationError, TypeError):
        return {}


def test_the_adapter_takes_any_tags_unchanged_and_the_server_drops_none(tags):
    for name, sent in tags.items():
        is_users_own = sent.get("dbt_run") == own_tags(NODES[name]).get("dbt_run")
        merged = QueryTagsUtils.merge_query_tags(
            {} if is_users_own else numbered(4, "profile"),
            QueryTagsUtils.parse_query_tags(json.dumps(sent)),
            AUTOMATIC,
        )
        # Own tags go as they are. Of the rest, the adapter escapes and the server drops none.
        own = own_tags(NODES[name])
        ours = {key: text for key, text in sent.items() if own.get(key) != text}
        assert ours.items() <= merged.items(), name
        assert all(re.fullmatch(r"(?!@@)[^,:/=.\\-]{1,128}", key) for key in ours), name
        assert len(QueryTagsUtils.format_query_tags_for_databricks(merged).encode()) < 10_000
        assert is_users_own or sent["dbt_run"].count("|") == 8, name
        assert ours.get("dbt_job", "||||").count("|") == 4, name


def test_defaults_travel_under_their_own_keys_and_leave_the_profile_alone(tags):
    assert {key: text for key, text in tags["plain"].items() if key[:4] != "dbt_"} == {
        "team": "finance",
        "default_project_name": "shop",
        "default_env": "prod",
        "node_id": "model.shop.orders",
    }
    merged = QueryTagsUtils.merge_query_tags(dict(PROFILE), tags["metric_view"], AUTOMATIC)
    assert PROFILE.items() <= merged.items()


def test_values_and_packs_can_be_read_back(tags):
    sent = tags["awkward"]
    assert unquote(sent["team"]) == AWKWARD
    version, _, node_hash, parent, own, command, _, _, commit = sent["dbt_run"].split("|")
    assert (version, parent, own, command, commit) == ("1", "", "t", "compile", "f" * 40)
    assert node_hash == hashlib.md5(b"model.shop.orders").hexdigest()[:10]
    assert unquote(sent["dbt_job"].split("|")[0]) == "a|b, c"


def test_long_values_stay_distinct(tags):
    assert tags["long_a"]["team"] != tags["long_b"]["team"]


def test_the_nodes_own_query_tags_survive(tags):
    assert {"team": "growth", "cost_center": "7", "Mixed": ""}.items() <= tags["native"].items()
    assert tags["not_json"]["query_tags"] == "nightly"
    assert tags["sixteen"] == numbered(16)


def test_identity_and_hierarchy_go_last(tags):
    assert len(tags["crowded"]) == 12
    assert {"dbt_run", "team", "cost_center", "default_env"} <= set(tags["crowded"])


def test_a_team_with_no_room_is_not_marked_as_the_nodes_own(tags):
    assert set(tags["eleven"]) == {*numbered(11), "dbt_run"}
    assert tags["eleven"]["dbt_run"].split("|")[4] == ""


def test_metric_views_get_a_feature_unless_they_set_one(tags):
    features = [tags[name].get("feature") for name in ("metric_view", "named_metric_view", "plain")]
    assert features == ["metric_view", "kpis", None]


@pytest.mark.parametrize("case", LINKS)
def test_catalog_links(rendered, case):
    link, (_, expected) = rendered["links"][case], LINKS[case]
    if expected.startswith("https://"):
        assert link == {"url": expected}
    else:
        assert list(link) == ["problem"]
        assert expected in link["problem"]
