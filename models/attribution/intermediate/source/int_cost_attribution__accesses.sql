-- What was read and written on the days that changed, where a view of its own records that. The
-- queries and the reads both take it from here, so that a run reads that large view once.
{% if target.type in ("snowflake", "databricks") %} {{ ca_build_as("table") }} {% endif %}
{% set columns = ca_access_columns() %}

select {{ ca_typed_columns(columns) }}, {{ ca_null_as("bigint") }} as copied_revision
from
    {% if target.type == "snowflake" %} {{ ref("stg_cost_attribution__snowflake_accesses") }}
    {% elif target.type == "databricks" %} {{ ref("stg_cost_attribution__databricks_accesses") }}
    {% else %} ({{ ca_literal_rows(columns, []) }}) as no_rows
    {% endif %}

union all

-- One more row says how recent this copy is. A day that was revised after it stays unread.
select {% for type in columns.values() %} {{ ca_null_as(type) }}, {% endfor %} max(revision)
from {{ ref("cost_attribution__archive_days") }}
