-- One row per month that this run closes, restates or bills an adjustment for. It takes effect
-- when `archive_closings` copies it.
{{ ca_build_as("table") }}

{% set columns = {"closing_id": "bigint", "usage_month": "date", "event": "text", "ledger_cents": "bigint", "terms": "text"} %}

select *, {{ ca_timestamp_literal(ca_clock_ms()) }} as closed_at
from ({{ ca_literal_rows(columns, ca_plan_closings()) }}) as planned
