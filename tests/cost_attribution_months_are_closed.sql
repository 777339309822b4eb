-- Months that cost_attribution_closed_through names and that could not be closed. The run's log
-- has the reason.
{{ config(enabled=ca_is_configured("closed_through"), severity="warn") }}

select distinct statement_month, status
from {{ ca_finished_model("cost_attribution__statements") }}
where
    closed_at is null
    and statement_month <= {{ ca_date_literal(ca_setting("closed_through") or "1970-01-01") }}
