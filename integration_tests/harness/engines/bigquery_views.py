"""Documented columns of BigQuery's INFORMATION_SCHEMA. [T] is an array, and a mapping a record."""

from google.cloud.bigquery import SchemaField


def typed(**names_by_type):
    return {name: kind for kind, names in names_by_type.items() for name in names.split()}


LEGACY_TYPES = {"INTEGER": "INT64", "FLOAT": "FLOAT64", "BOOLEAN": "BOOL"}
TABLE = typed(STRING="project_id dataset_id table_id")
JOBS_BY_ORGANIZATION = typed(
    STRING="""project_id job_id parent_job_id job_type statement_type state priority user_email
        reservation_id edition transaction_id""",
    INT64="project_number total_bytes_billed total_bytes_processed total_slot_ms",
    TIMESTAMP="creation_time start_time end_time",
    BOOL="cache_hit",
) | {
    "labels": [typed(STRING="key value")],
    "referenced_tables": [TABLE],
    "job_stages": [typed(INT64="id records_written shuffle_output_bytes_spilled")],
    "destination_table": TABLE,
    "query_info": {"query_hashes": typed(STRING="normalized_literals")},
    "error_result": typed(STRING="reason location message"),
}

VIEWS = {
    "jobs": JOBS_BY_ORGANIZATION
    | {
        "query": "STRING",
        "dml_statistics": typed(INT64="inserted_row_count deleted_row_count updated_row_count"),
    },
    "jobs_by_organization": JOBS_BY_ORGANIZATION,
    "reservations_timeline": typed(
        TIMESTAMP="period_start",
        STRING="project_id reservation_id reservation_name edition scaling_mode",
        INT64="""project_number slot_capacity slots_assigned slots_max_assigned max_slots
            period_autoscale_slot_seconds""",
        BOOL="ignore_idle_slots is_creation_region",
    ),
    "capacity_commitment_changes": typed(
        TIMESTAMP="change_timestamp commitment_start_time commitment_end_time",
        STRING="""project_id capacity_commitment_id commitment_plan state edition renewal_plan
            action user_email""",
        INT64="project_number slot_count",
        BOOL="is_flat_rate",
    ),
    "table_storage_usage_timeline": typed(
        DATE="usage_date",
        STRING="project_id table_catalog table_schema table_name",
        INT64="""billable_active_logical_usage billable_long_term_logical_usage
            billable_active_physical_usage billable_long_term_physical_usage""",
    ),
    "schemata_options": typed(
        STRING="catalog_name schema_name option_name option_type option_value"
    ),
    "assignments": typed(
        STRING="project_id assignment_id reservation_name job_type assignee_id assignee_type",
        INT64="project_number assignee_number",
    ),
}


def schema_of(columns):
    return [field_of(name, kind) for name, kind in columns.items()]


def field_of(name, kind, mode="NULLABLE"):
    if isinstance(kind, list):
        return field_of(name, kind[0], "REPEATED")
    if isinstance(kind, dict):
        return SchemaField(name, "RECORD", mode, fields=schema_of(kind))
    return SchemaField(name, kind, mode)


def columns_of(schema):
    return {field.name: kind_of(field) for field in schema}


def kind_of(field):
    kind = columns_of(field.fields) or LEGACY_TYPES.get(field.field_type, field.field_type)
    return [kind] if field.mode == "REPEATED" else kind
