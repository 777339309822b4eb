-- One row per resource, service, SKU and billed hour.
{% if ca_stages("duckdb") %}
    with
        charges as (
            select
                coalesce(resource_name, '') as resource_name,
                coalesce(lower(service), 'compute') as service,
                coalesce(sku, '') as sku,
                regexp_replace(
                    regexp_replace(lower(unit), 's$', ''), '[ -]', '_', 'g'
                ) as unit_name,
                case
                    when unit_name in ('{{ ca_billing_units() | join("', '") }}')
                    then unit_name
                    else
                        error(
                            concat(
                                'The charges have the unit ',
                                unit,
                                ', which is not one of {{ ca_billing_units() | join(", ") }}.'
                            )
                        )
                end as unit,
                date_trunc('hour', make_timestamp(epoch_us(usage_hour))) as usage_hour,
                {{ ca_to_nanos("quantity") }} as quantity_nanos,
                {{ ca_to_nanos("busy_quantity") }} as busy_nanos,
                list_price,
                upper(currency) as list_currency
            from {{ ca_duckdb_source("charges") }}
            where {{ ca_during_days(ca_billed_days(), "usage_hour") }} and quantity is not null
        )

    select
        resource_name as resource_id,
        resource_name,
        service,
        sku,
        unit,
        usage_hour,
        sum(quantity_nanos) as quantity_nanos,
        sum(busy_nanos) as busy_nanos,
        null as running_ms,
        null as capacity_work,
        false as has_unseen_queries,
        max(list_price) as list_price,
        max(list_currency) as list_currency,
        null as is_price_carried,
        null as node_relation
    from charges
    group by resource_name, service, sku, unit, usage_hour
{% endif %}
