-- One row per charge of a service that queries do not share. It goes whole to its own owner.
{{ ca_build_as("daily", cluster_by="resource_id") }}
{% set pending = ca_pending_days(["cost_attribution__archive_charges"]) %}

with
    allocations as (
        select
            {{ ca_allocated_charge_columns() | join(", ") }},
            'unattributed' as remainder,
            {% for column in ["query_date", "query_scope", "query_id", "invocation_id"] %}
                {{ ca_null_as(ca_allocation_columns()[column]) }} as {{ column }},
            {% endfor %}
            {{ ca_direct_workload_key() }} as workload_key,
            'direct' as allocated_by,
            false as includes_idle,
            quantity_nanos
        from {{ ref("cost_attribution__archive_charges") }}
        where quantity_nanos != 0 and not {{ ca_is_shared_service() }}
    )

    {{ ca_rows_of_days("allocations", pending, ca_allocation_columns()) }}
