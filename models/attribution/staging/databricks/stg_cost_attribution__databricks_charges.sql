-- One row per SKU and billed hour of a SQL warehouse, or of the pipeline that refreshes a table.
{% if ca_stages("databricks") %}
    {% set tables, days = ca_readable_tables(), ca_billed_days() %}

    with
        names as (select * from {{ ref("stg_cost_attribution__databricks_warehouse_names") }}),

        running_hours as (
            select * from {{ ref("stg_cost_attribution__databricks_running_hours") }}
        ),

        records as (
            select
                usage_metadata.dlt_pipeline_id as pipeline_id,
                case
                    when usage_metadata.dlt_pipeline_id is null then usage_metadata.warehouse_id
                end as warehouse_id,
                -- The table's name comes bare or in full.
                case
                    when usage_metadata.dlt_pipeline_id is null
                    then null
                    when usage_metadata.uc_table_name like '%.%.%'
                    then usage_metadata.uc_table_name
                    else
                        concat(
                            usage_metadata.uc_table_catalog,
                            '.',
                            usage_metadata.uc_table_schema,
                            '.',
                            usage_metadata.uc_table_name
                        )
                end as table_name,
                sku_name,
                cloud,
                {{ ca_to_epoch_ms("usage_start_time") }} as started_ms,
                usage_quantity
            from {{ tables.usage }}
            where
                usage_date >= {{ ca_day_literal(days[0]["first"]) }}
                and {{ ca_during_days(days, "usage_start_time") }}
                and usage_unit = 'DBU'
                and case
                    when usage_metadata.dlt_pipeline_id is null
                    then usage_metadata.warehouse_id is not null
                    else billing_origin_product = 'SQL' or usage_metadata.uc_table_name is not null
                end
        ),

        -- A retraction is negative, so the sum of all records is the corrected usage.
        hours as (
            select
                warehouse_id,
                pipeline_id,
                {{ ca_without_temporary_suffix("lower(replace(table_name, '`', ''))") }}
                as node_relation,
                sku_name,
                {{ ca_hour_number("started_ms") }} as hour_number,
                max(cloud) as cloud,
                min(started_ms) as started_ms,
                {{ ca_to_nanos("sum(usage_quantity)") }} as quantity_nanos
            from records
            group by 1, 2, 3, 4, 5
        ),

        prices as (
            {% if tables.list_prices %}
                select
                    sku_name,
                    cloud,
                    currency_code,
                    {{ ca_to_epoch_ms("price_start_time") }} as from_ms,
                    {{ ca_to_epoch_ms("price_end_time") }} as until_ms,
                    coalesce(pricing.effective_list.`default`, pricing.`default`) as list_price
                from {{ tables.list_prices }}
                where usage_unit = 'DBU'
            {% else %}
                select
                    {{ ca_null_as("text") }} as sku_name,
                    {{ ca_null_as("text") }} as cloud,
                    {{ ca_null_as("text") }} as currency_code,
                    {{ ca_null_as("bigint") }} as from_ms,
                    {{ ca_null_as("bigint") }} as until_ms,
                    {{ ca_null_as("price") }} as list_price
            {% endif %}
        ),

        -- One row per SKU, so that no join is on a range. Its prices are in order of preference.
        price_lists as (
            select
                sku_name,
                cloud,
                sort_array(
                    collect_list(
                        struct(
                            currency_code
                            is distinct from {{ ca_currency_literal() }} as is_foreign,
                            currency_code,
                            - from_ms as latest_first,
                            list_price,
                            from_ms,
                            until_ms
                        )
                    )
                ) as prices
            from prices
            group by sku_name, cloud
        ),

        priced as (
            select
                hours.*,
                try_element_at(
                    filter(
                        price_lists.prices,
                        period -> period.from_ms <= hours.started_ms
                        and (hours.started_ms < period.until_ms or period.until_ms is null)
                    ),
                    1
                ) as price
            from hours
            left join
                price_lists
                on hours.sku_name = price_lists.sku_name
                and hours.cloud = price_lists.cloud
        )

    select
        coalesce(
            priced.warehouse_id, concat_ws('/', priced.pipeline_id, priced.node_relation)
        ) as resource_id,
        coalesce(
            {{ ca_databricks_name_at("priced.started_ms") }},
            priced.warehouse_id,
            priced.node_relation,
            priced.pipeline_id
        ) as resource_name,
        case when priced.pipeline_id is null then 'compute' else 'pipeline' end as service,
        coalesce(priced.sku_name, '') as sku,
        'dbu' as unit,
        {{ ca_from_epoch_ms("priced.hour_number * " ~ ca_hours_ms(1)) }} as usage_hour,
        priced.quantity_nanos,
        -- Only a warehouse can sit idle.
        case when priced.pipeline_id is not null then priced.quantity_nanos end as busy_nanos,
        running_hours.running_ms,
        null as capacity_work,
        -- Before query history begins, a busy warehouse would look idle.
        coalesce(
            (priced.hour_number + 1) * {{ ca_hours_ms(1) }} <= (
                select min({{ ca_to_epoch_ms("first_started_at") }})
                from {{ ref("cost_attribution__archive_days") }}
            ),
            true
        ) as has_unseen_queries,
        null as is_price_carried,
        priced.price.list_price,
        priced.price.currency_code as list_currency,
        priced.node_relation
    from priced
    left join names on priced.warehouse_id = names.warehouse_id
    left join
        running_hours
        on priced.warehouse_id = running_hours.warehouse_id
        and priced.hour_number = running_hours.hour_number
{% endif %}
