"""What each tool sends with a query, and the tool and asset that it stands for. All are made up."""

import json
from dataclasses import dataclass, field

# These are planted beside the ids, and may reach no table, export or page.
PRIVATE = TITLE, ADDRESS, FILTER, LITERAL = (
    "Layoffs",
    "someone@private.example",
    "region_is_secret",
    "salary_of_the_chief",
)
SQL = f"select * from pay where note = '{LITERAL}'"
UUID, OTHER_UUID = "0b6f1c2e-5d1a-4c7b-9e33-7a2f4d8c9b10", "9d3e7a55-1b2c-4f60-8a7d-c4e5f6a7b8c9"
WORKBOOK = "4IgH5kbMiHWuSgl5WL1lq0"
EVERYWHERE = "snowflake bigquery databricks"


@dataclass(frozen=True)
class Sent:
    warehouses: str
    sender: str | None
    text: str = SQL
    tags: str | dict | None = None
    user: str = "SERVICE"
    # Columns of Databricks' history, which DuckDB does not have.
    columns: dict = field(default_factory=dict)


def compact(**fields):
    return json.dumps(fields, separators=(",", ":"))


def metabase(dashboard=None, card=None):
    fields = compact(client="Metabase", userId=7, cardId=card, dashboardId=dashboard, by=ADDRESS)
    return f"{SQL}\n-- {fields}"


def hex_project(project):
    fields = {"project_id": project, "project_name": TITLE, "user_email": ADDRESS}
    return f"{SQL}\n-- Hex query metadata: {json.dumps(fields)}"


def sigma(path):
    return "Sigma Σ " + compact(
        sourceUrl=f"https://app.sigmacomputing.com/co/{path}", email=ADDRESS
    )


def tableau(workbook):
    origins = {"dashboard-luid": OTHER_UUID, "user-luid": ADDRESS, "workbook-luid": workbook}
    return json.dumps({"tableau-query-origins": origins})


def lightdash(**ids):
    return {"user_attribute_region": FILTER} | ids | {"organization_uuid": OTHER_UUID}


def source(sender, **ids):
    return Sent("databricks", sender, columns={"query_source": ids, "workspace_id": "77"})


MODE_URL = "https://modeanalytics.com/co/reports/6234ff78bc7d/runs/662b21949629/queries/f0aad24d5b3"
JOB = {"job_id": "501", "job_run_id": "9"}
FORMATS = {
    "looker": Sent(EVERYWHERE, "looker", f"""{SQL}\n-- Looker Query Context '{{"user_id":7}}'"""),
    "looker_labels": Sent("bigquery", "looker", tags={"looker-context-user_id": "7"}),
    "looker_studio": Sent(
        "bigquery",
        f"looker_studio:report:{UUID}",
        tags={"looker_studio_datasource_id": OTHER_UUID, "looker_studio_report_id": UUID},
    ),
    "sheets": Sent("bigquery", "connected_sheets", tags={"sheets_trigger": "schedule"}),
    "metabase_dashboard": Sent("snowflake", "metabase:dashboard:42", metabase(42, 5)),
    "metabase_question": Sent("snowflake", "metabase:question:5", metabase(None, 5)),
    "metabase_editor": Sent("snowflake", "metabase", metabase()),
    "metabase_first_line": Sent(
        "bigquery databricks", "metabase", f"-- Metabase:: userID: 7\n{SQL} -- cardID: 12345"
    ),
    "metabase_embedded": Sent("bigquery databricks", "metabase", f"-- Metabase\n{SQL}"),
    "hex": Sent(EVERYWHERE, f"hex:project:{UUID}", hex_project(UUID)),
    "hex_with_no_id": Sent(EVERYWHERE, "hex", f"""'"project_id": "x"' {hex_project(ADDRESS)}"""),
    "sigma": Sent(
        EVERYWHERE,
        f"sigma:workbook:{WORKBOOK}",
        f"{SQL}\n\n-- " + sigma(f"workbook/{TITLE}-2027-{WORKBOOK}?x=/{FILTER}-{'a1' * 11}"),
    ),
    "sigma_tag": Sent(
        "snowflake", f"sigma:workbook:{WORKBOOK}", tags=sigma(f"workbook/{WORKBOOK}")
    ),
    "sigma_version": Sent(
        EVERYWHERE,
        f"sigma:workbook:{WORKBOOK}",
        f"{SQL}\n-- " + sigma(f"workbook/Pay-{WORKBOOK}/tag/{TITLE}PlanningDraft"),
    ),
    "sigma_with_no_id": Sent(EVERYWHERE, "sigma", f"{SQL}\n-- " + sigma(f"workbook/{TITLE}")),
    "mode": Sent(
        EVERYWHERE, "mode:report:6234ff78bc7d", f"{SQL}\n-- {compact(email=ADDRESS, url=MODE_URL)}"
    ),
    "tableau_tag": Sent("snowflake", f"tableau:workbook:{UUID}", tags=tableau(UUID)),
    "tableau_no_workbook": Sent("snowflake", f"tableau:dashboard:{OTHER_UUID}", tags=tableau("")),
    "tableau_comment": Sent(
        "bigquery databricks", f"tableau:workbook:{UUID}", f"{SQL}\n/* {tableau(UUID)} */"
    ),
    "lightdash": Sent(
        "snowflake bigquery",
        f"lightdash:dashboard:{UUID}",
        tags=lightdash(chart_uuid=OTHER_UUID, dashboard_uuid=UUID),
    ),
    "lightdash_comment": Sent(
        "databricks",
        f"lightdash:chart:{UUID}",
        f"{SQL}\n-- {compact(**lightdash(chart_uuid=UUID))}",
    ),
    "powerbi": Sent("snowflake", "powerbi", tags=compact(PowerQuery=True, Host=TITLE)),
    "powerbi_tags": Sent("databricks", "powerbi", tags={"@@powerbi_activity_id": UUID}),
    "airbyte": Sent(EVERYWHERE, "airbyte", user="AIRBYTE_LOADER"),
    "hightouch": Sent(EVERYWHERE, "hightouch", user="hightouch"),
    "person": Sent(EVERYWHERE, None, f"""{SQL}\n-- {{"dashboardId":3}}\nand "Metabase" > 0"""),
    "dashboard": source("databricks:dashboard:01ef5a", dashboard_id="01ef5a", job_info=JOB),
    "old_dashboard": source(f"databricks:legacy_dashboard:{UUID}", legacy_dashboard_id=UUID),
    "alert": source("databricks:alert:a1", alert_id="a1", sql_query_id=UUID, job_info=JOB),
    "job": source("databricks:job:77:501", job_info=JOB, notebook_id="6"),
    "editor": source(None, sql_query_id=UUID),
}
