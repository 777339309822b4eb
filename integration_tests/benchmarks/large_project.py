"""A generated project of the size of the largest public ones, with every node tagged."""

from harness.project import Project

MODELS, TESTS = 3000, 5000
TEAMS = [f"team-{number:02}" for number in range(20)]
MODELS_PER_FOLDER = 50
# One model in this many sets tags of its own.
EXCEPTION_EVERY = 10


def large_project(directory, engine, models=MODELS, tests=TESTS):
    """Folders set the owner, and every model also has `meta` that no other has."""
    files, folders, properties = {}, {}, {}
    for number in range(models):
        index = number // MODELS_PER_FOLDER
        folder, name = f"area_{index:02}", model_name(number)
        owner = {"team": TEAMS[index % len(TEAMS)], "cost_center": f"cc-{100 + index}"}
        folders[folder] = {"+meta": owner}
        files[f"models/{folder}/{name}.sql"] = model_sql(number)

        test_count = tests // models + (number < tests % models)
        columns = [{"name": f"id_{n}", "data_tests": ["not_null"]} for n in range(test_count)]
        properties.setdefault(f"models/{folder}/properties.yml", {"models": []})["models"].append(
            {"name": name, "config": {"meta": {"ticket": f"DATA-{number}"}}, "columns": columns}
        )

    project = Project(directory, engine, files | properties, {"models": {"shop": folders}})
    project.set(policy={"required": ["team", "cost_center"], "allowed": {"team": TEAMS}})
    return project


def model_name(number):
    return f"fct_customer_subscription_events_{number:04}"


def model_sql(number):
    config = ""
    if number % EXCEPTION_EVERY == 0:
        meta = {"team": TEAMS[number % 7], "cost_tag_feature": f"feature-{number % 170}"}
        config = f"{{{{ config(meta={meta}) }}}}\n"
    # A tree in which each model has four children.
    parent = f"{{{{ ref('{model_name((number - 1) // 4)}') }}}}"
    return config + (f"select * from {parent}" if number else "select 1 as id_0, 1 as id_1")


BENCHMARK_SETTINGS = {
    "prices": [{"unit": "credit", "price": 3}],
    "tag_columns": ["feature"],
    "rules": [{"name": "dashboards", "match": {"tool": "looker"}, "set": {"team": "bi"}}],
}
