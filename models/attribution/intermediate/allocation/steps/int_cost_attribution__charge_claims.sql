-- One row per shared charge and query, with the time and the work of the query in that hour.
{% set facts = ca_warehouse_facts() %}

with
    charges as (select * from {{ ref("int_cost_attribution__shared_charges") }}),

    query_hours as (select * from {{ ref("int_cost_attribution__query_hours") }}),

    claims as (
        select
            charges.charge_key,
            charges.running_ms,
            query_hours.query_date,
            query_hours.query_scope,
            query_hours.query_id,
            query_hours.workload_key,
            query_hours.invocation_id,
            query_hours.pattern_id,
            query_hours.from_ms,
            query_hours.until_ms,
            query_hours.end_ms,
            query_hours.execution_ms,
            case
                when query_hours.occupies_resource and charges.service = 'compute'
                then query_hours.until_ms - query_hours.from_ms
                else 0
            end as time_ms,
            case
                charges.service
                {% for service, work in facts.shared_services.items() %}
                    when '{{ service }}' then query_hours.{{ work }}
                {% endfor %}
            end as query_work
        from query_hours
        inner join
            charges
            on lower(query_hours.resource_id) = lower(charges.resource_id)
            and query_hours.hour_number = charges.hour_number
    ),

    -- A query works at an even rate while it executes.
    claims_with_hour_work as (
        select
            *,
            greatest(0, coalesce(query_work, 0)) * coalesce(
                {{ ca_as_type("until_ms - from_ms", "double") }} / nullif(execution_ms, 0), 1
            ) as hour_work
        from claims
    )

select
    charge_key,
    running_ms,
    query_date,
    query_scope,
    query_id,
    workload_key,
    invocation_id,
    pattern_id,
    from_ms,
    until_ms,
    end_ms,
    time_ms,
    {{ ca_as_type("case when query_work >= 1000000 then round(hour_work) else round(hour_work, 9) end", "work") }}
    {% if facts.estimates_missing_work %}
        -- A query with no measure works at the mean rate of those that have one.
        + case
            when hour_work > 0
            then 0
            else
                cast(
                    coalesce(
                        round(
                            time_ms
                            * sum(hour_work) over (partition by charge_key)
                            / nullif(
                                sum(case when hour_work > 0 then time_ms end) over (
                                    partition by charge_key
                                ),
                                0
                            )
                        ),
                        0
                    ) as bigint
                )
        end
    {% endif %} as work_done
from claims_with_hour_work
