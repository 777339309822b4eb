-- One row per shared charge and query, or per charge and remainder. A charge's rows sum to it
-- exactly. Whole days are worked out, so that no hour is shared among only some of its queries.
{{ ca_build_as("daily", cluster_by="query_date") }}
{% set query_columns = "query_date, query_scope, query_id, workload_key, invocation_id, pattern_id" %}
{% set charge_columns = ca_allocated_charge_columns() %}

with
    charges as (select * from {{ ref("int_cost_attribution__measured_charges") }}),

    claims as (select * from {{ ref("int_cost_attribution__charge_claims") }}),

    unbilled_hours as (select * from {{ ref("int_cost_attribution__unbilled_query_hours") }}),

    -- Sorting is the expensive part, so the charge's own columns join afterwards.
    claims_with_running_totals as (
        select
            charge_key as claimed_key,
            {{ query_columns }}
            {% for weight in ["work_done", "time_ms"] %}
                ,
                {{ weight }},
                sum({{ weight }}) over (
                    partition by charge_key
                    order by query_id, query_scope, query_date
                    rows between unbounded preceding and current row
                ) as running_{{ weight }}
            {% endfor %}
        from claims
        where work_done > 0 or time_ms > 0
    ),

    kinds as ({{ ca_literal_rows({"remainder": "text"}, [["idle"], ["unattributed"]]) }}),

    shares as (
        select
            {{ charge_columns | join(", ") }},
            {{ ca_null_as("text") }} as remainder,
            {{ query_columns }},
            allocated_by,
            busy_fraction is null as includes_idle,
            case
                when allocated_by = 'work'
                then
                    {{ ca_exact_share("shared_nanos", "work_done", "running_work_done", "total_work") }}
                else {{ ca_exact_share("shared_nanos", "time_ms", "running_time_ms", "total_ms") }}
            end as quantity_nanos
        from claims_with_running_totals
        inner join charges on claimed_key = charge_key

        union all

        select
            {{ charge_columns | join(", ") }},
            remainder,
            null,
            null,
            null,
            null,
            null,
            null,
            'remainder',
            remainder = 'unattributed' and (busy_fraction is null or has_unseen_queries),
            case
                when remainder = 'idle'
                then idle_nanos
                when allocated_by is null
                then quantity_nanos - idle_nanos
                else quantity_nanos - idle_nanos - shared_nanos
            end
        from charges
        cross join kinds
    ),

    {% set unbilled_values = {
        "usage_date": ca_utc_date("usage_hour"), "usage_hour": "usage_hour", "resource_id": "resource_id",
        "resource_name": "resource_name", "service": "'compute'",
    } %}
    allocations as (
        select *
        from shares
        where quantity_nanos != 0

        union all

        select
            {% for column in charge_columns %}
                {{ unbilled_values.get(column, "null") }},
            {% endfor %}
            null,
            {{ query_columns }},
            'unbilled',
            false,
            null
        from unbilled_hours
    )

    {{ ca_rows_of_days("allocations", ca_allocation_columns()) }}
