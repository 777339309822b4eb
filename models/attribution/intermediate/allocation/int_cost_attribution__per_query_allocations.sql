-- One row per query that is its own bill, which falls whole in the hour in which it ends.
{{ ca_build_as("daily", cluster_by="query_date", with_next_day=true) }}

with
    queries as (
        select
            *,
            {{ ca_from_epoch_ms(ca_hour_number(ca_to_epoch_ms("ended_at")) ~ " * " ~ ca_hours_ms(1)) }}
            as usage_hour
        from {{ ref("cost_attribution__archive_queries") }}
        where {{ ca_ran_on_pending_days() }} and metered_nanos != 0
    ),

    billed_days as (
        select distinct resource_id as billed_id, usage_date as billed_date
        from {{ ref("cost_attribution__archive_charges") }}
        where quantity_nanos != 0 and {{ ca_is_shared_service() }}
    ),

    allocations as (
        select
            {{ ca_utc_date("usage_hour") }} as usage_date,
            usage_hour,
            resource_id,
            resource_name,
            'compute' as service,
            coalesce(metered_sku, '') as sku,
            metered_unit as unit,
            usage_date as query_date,
            query_scope,
            query_id,
            {{ ca_workload_key() }} as workload_key,
            invocation_id,
            pattern_id,
            metered_basis as allocated_by,
            false as includes_idle,
            metered_nanos as quantity_nanos
            {% for column in ["charge_key", "list_price", "list_currency", "is_price_carried", "remainder"] %}
                , {{ ca_null_as(ca_allocation_columns()[column]) }} as {{ column }}
            {% endfor %}
        from queries
        -- A query that has a share of its resource's bill is not charged by itself too.
        left join
            billed_days as at_start
            on resource_id = at_start.billed_id
            and usage_date = at_start.billed_date
        left join
            billed_days as at_end
            on resource_id = at_end.billed_id
            and {{ ca_utc_date("usage_hour") }} = at_end.billed_date
        where at_start.billed_id is null and at_end.billed_id is null
    )

    {{ ca_rows_of_days("allocations", ca_allocation_columns()) }}
