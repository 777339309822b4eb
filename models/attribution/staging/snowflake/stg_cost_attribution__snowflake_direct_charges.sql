-- One row per hour of each service that runs on no warehouse, and per day of storage.
{% if ca_stages("snowflake") %}
    {% set tables, days = ca_readable_tables(), ca_billed_days(ref("cost_attribution__archive_days")) %}
    {% set tib = 2 ** 40 %}
    {% set itemized = ca_snowflake_item_views().values() | map(attribute="service") | join("', '") %}

    with
        storage_days as (
            {{ ca_literal_rows({"usage_date": "date", "sku": "text", "preference": "bigint", "quantity_nanos": "bigint"}, []) }}

            {% if tables.storage_daily_history %}
                -- This view calls its TiB-months credits.
                union all
                select
                    usage_date,
                    upper(coalesce(service_type, 'STORAGE')),
                    1,
                    {{ ca_to_nanos("sum(credits)") }}
                from {{ tables.storage_daily_history }}
                where account_locator = current_account() and {{ ca_on_days(days) }}
                group by 1, 2
            {% elif tables.storage_usage %}
                -- A day that is archived as it was billed does not go back to the rougher figure.
                union all
                select usage_date, sku, 1, quantity_nanos
                from {{ ca_last_run("cost_attribution__archive_charges") }} as stored
                where
                    {{ ca_on_days(days) }}
                    and service = 'storage'
                    and not is_approximate
                    and superseded_at is null
            {% endif %}

            {% for sku, column in ca_snowflake_storage_tiers().items() if tables.storage_tiers %}
                union all
                select
                    usage_date,
                    '{{ sku }}',
                    2,
                    {{ ca_to_nanos(ca_as_type(column, "double") ~ " / " ~ tib ~ " / " ~ ca_days_in_month("usage_date")) }}
                from {{ tables.storage_tiers }}
                where {{ ca_on_days(days) }} and {{ column }} > 0
            {% endfor %}

            {% if tables.storage_usage %}
                    {% set bytes = "coalesce(storage_bytes, 0) + coalesce(stage_bytes, 0) + coalesce(failsafe_bytes, 0)" %}
                union all
                select
                    usage_date,
                    'STORAGE',
                    2,
                    {{ ca_to_nanos(ca_as_type(bytes, "double") ~ " / " ~ tib ~ " / " ~ ca_days_in_month("usage_date")) }}
                from {{ tables.storage_usage }}
                where {{ ca_on_days(days) }}
            {% endif %}
        )

        {% if tables.metering_history %}
            ,
            serverless as (
                select
                    lower(service_type) as service,
                    -- An itemized service has one bill, since a name here may be only the
                    -- service's.
                    case
                        when lower(service_type) not in ('{{ itemized }}') then name
                    end as entity_name,
                    date_trunc('hour', {{ ca_snowflake_utc("start_time") }}) as usage_hour,
                    {{ ca_to_nanos("credits_used") }} as quantity_nanos
                from {{ tables.metering_history }}
                where
                    {{ ca_during_days(days, "start_time") }}
                    and upper(service_type) not in ('WAREHOUSE_METERING', 'QUERY_ACCELERATION')
            )
        {% endif %}

    select
        -- Only plain storage is split among the account's tables.
        lower(sku) as resource_id,
        lower(sku) as resource_name,
        'storage' as service,
        sku,
        'tib_month' as unit,
        {{ ca_midnight_of("usage_date") }} as usage_hour,
        quantity_nanos,
        preference > 1 as is_approximate
    from storage_days
    qualify row_number() over (partition by usage_date, sku order by preference) = 1

    {% if tables.metering_history %}
        union all

        select
            coalesce(service || '/' || entity_name, service),
            coalesce(entity_name, service),
            service,
            upper(service),
            case
                when {{ ca_snowflake_is_ai_service("service") }} then 'ai_credit' else 'credit'
            end,
            usage_hour,
            sum(quantity_nanos),
            null
        from serverless
        group by service, entity_name, usage_hour
    {% endif %}

    {% if tables.data_transfer_history %}
        union all

        -- A transfer within a region is free, except between container services.
        select
            'data_transfer',
            'data_transfer',
            'data_transfer',
            case
                when transfer_type = 'INTERNAL'
                then 'INTERNAL'
                else upper(coalesce(target_cloud || '/' || target_region, target_cloud, 'internet'))
            end,
            'tib',
            date_trunc('hour', {{ ca_snowflake_utc("start_time") }}),
            {{ ca_to_nanos("sum(" ~ ca_as_type("bytes_transferred", "double") ~ ") / " ~ tib) }},
            null
        from {{ tables.data_transfer_history }}
        where
            {{ ca_during_days(days, "start_time") }}
            and not coalesce(
                lower(source_cloud) = lower(target_cloud)
                and lower(source_region) = lower(target_region)
                and coalesce(transfer_type, '') != 'INTERNAL',
                false
            )
        group by 4, 6
    {% endif %}
{% endif %}
