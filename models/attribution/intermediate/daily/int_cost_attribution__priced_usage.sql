-- Each workload's daily usage, with today's prices and owners. Every mart of cost reads it. Rows
-- with no unit count the workload's queries, or stand for hours for which it has no bill.
{{ ca_build_as("table", cluster_by="team") }}
{% set counts = ["query_count", "unmeasured_count", "queued_ms", "execution_ms"] %}
{% set usage_columns = [
    "resource_id", "resource_name", "item_name", "service", "sku", "unit", "billed_by", "list_price", "list_currency", "remainder",
] %}

with
    owners as (select * from {{ ref("int_cost_attribution__owners") }}),

    entries as (
        select
            usage_date,
            workload_key,
            {{ usage_columns | join(", ") }},
            quantity_nanos,
            {{ ca_unit_price("daily_usage") }} as unit_price,
            {% for column in counts %} 0 as {{ column }}{{ "," if not loop.last }} {% endfor %}
        from {{ ref("int_cost_attribution__daily_usage") }} as daily_usage
        where bookmark is null

        union all

        select
            usage_date,
            workload_key,
            {% for column in usage_columns %} null, {% endfor %}
            null,
            null,
            {{ counts | join(", ") }}
        from {{ ref("int_cost_attribution__daily_activity") }}
        where bookmark is null
    )

select
    entries.usage_date,
    entries.workload_key,
    {{ ca_ledger_category("entries", "owners") }} as category,
    {% for column in ["tool", "asset_id", "node_id", "node_name", "materialization", "parent_id"] + ca_owner_keys() %}
        owners.{{ column }},
    {% endfor %}
    coalesce(owners.owner_source, 'unowned') as owner_source,
    owners.first_date as owner_first_date,
    owners.last_date as owner_last_date,
    {{ ca_cost_type("entries.service", "owners") }} as cost_type,
    {% for column in usage_columns + counts %} entries.{{ column }}, {% endfor %}
    entries.quantity_nanos,
    entries.unit_price,
    {{ ca_cost_of("entries.quantity_nanos", "entries.unit_price") }} as cost,
    entries.unmeasured_count > 0 or coalesce(entries.billed_by, '') = 'unbilled' as is_unmeasured,
    {{ ca_is_unsettled("days") }}
    or (
        {{ ca_main_service("entries.service") }} != 'compute'
        and {{ ca_is_provisional_direct("entries.usage_date") }}
    ) as is_provisional
from entries
left join owners on {{ ca_is_owner_of("entries") }}
left join
    {{ ref("cost_attribution__archive_days") }} as days on entries.usage_date = days.usage_date
