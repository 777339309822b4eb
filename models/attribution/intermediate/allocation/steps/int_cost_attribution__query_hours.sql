-- One row per query that can share a charge, and hour in which it executed.
{% set hour_ms = ca_hours_ms(1) %}

with
    {% if target.type == "snowflake" %}
        -- Where metered hours begin at half past, queries are moved back by as much, as those
        -- hours are.
        last_offset as (
            select offset_ms
            from {{ ref("cost_attribution__archive_charges") }}
            where offset_ms is not null and superseded_at is null
            qualify row_number() over (order by usage_hour desc, offset_ms) = 1
        ),
    {% endif %}

    queries as (
        select
            usage_date as query_date,
            query_scope,
            query_id,
            resource_id,
            resource_name,
            {{ ca_workload_key() }} as workload_key,
            invocation_id,
            pattern_id,
            occupies_resource,
            metered_basis,
            {{ ca_is_billed_workspace("workspace_id") }} as is_billed_workspace,
            {{ ca_warehouse_facts().shared_services.values() | join(", ") }},
            {{ ca_to_epoch_ms("ended_at") }}
            {% if target.type == "snowflake" %}
                - (select coalesce(max(offset_ms), 0) from last_offset)
            {% endif %} as end_ms,
            -- A query waits first and executes last, and waiting is not work.
            greatest(
                0,
                least(
                    coalesce(execution_ms, 0),
                    {{ ca_to_epoch_ms("ended_at") }} - {{ ca_to_epoch_ms("started_at") }}
                )
            ) as execution_ms
        from {{ ref("cost_attribution__archive_queries") }}
        where {{ ca_ran_on_pending_days() }} and coalesce(metered_basis, '') != 'per_query'
    ),

    {% set first_hour = ca_hour_number("end_ms - execution_ms") %}
    {% set last_hour = ca_hour_number("end_ms - least(execution_ms, 1)") %}
    query_hours as ({{ ca_with_each_number("queries", first_hour, last_hour, "hour_number") }})

select
    *,
    greatest(end_ms - execution_ms, hour_number * {{ hour_ms }}) as from_ms,
    least(end_ms, (hour_number + 1) * {{ hour_ms }}) as until_ms
from query_hours
