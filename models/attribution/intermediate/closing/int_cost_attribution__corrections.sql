-- One row per change of a closed month, at the owner and the price that the month has stored.
with
    changes as (select * from {{ ref("int_cost_attribution__closed_changes") }}),

    owners as (select * from {{ ref("int_cost_attribution__change_owners") }}),

    stored_usage as (
        select *, {{ ca_month_of("usage_date") }} as usage_month
        from {{ ca_last_run("cost_attribution__archive_closed_usage") }} as stored
    ),

    stored_spellings as (
        select closing_id, usage_month, {{ ca_name_key("team") }} as name_key, max(team) as spelling
        from stored_usage
        where team is not null
        group by 1, 2, 3
    ),

    stored_prices as (
        select distinct closing_id, usage_month, usage_date, unit, sku, unit_price, list_price
        from stored_usage
        where unit_price is not null
    ),

    prices_in_order as (
        select
            changes.usage_key,
            stored.unit_price,
            stored.list_price,
            row_number() over (
                partition by changes.usage_key
                order by
                    case
                        when stored.list_price is distinct from changes.list_price then 2 else 1
                    end,
                    abs(
                        {{ ca_date_number("stored.usage_date") }}
                        - {{ ca_date_number("changes.usage_date") }}
                    ),
                    case when stored.unit_price = changes.stored_price then 1 else 2 end,
                    stored.unit_price
            ) as place
        from changes
        inner join
            stored_prices as stored
            on changes.closing_id = stored.closing_id
            and changes.usage_month = stored.usage_month
            and changes.unit = stored.unit
            and changes.sku = stored.sku
    )

select
    changes.usage_key,
    changes.closing_id,
    changes.usage_date,
    changes.workload_key,
    changes.listed_tags,
    changes.asset_id,
    changes.remainder,
    changes.resource_id,
    changes.resource_name,
    changes.item_name,
    changes.service,
    changes.sku,
    changes.unit,
    {% for column in ca_closed_owner_columns() if column != "team" %}
        owners.{{ column }},
    {% endfor %}
    coalesce(stored_spellings.spelling, owners.team) as team,
    -- A SKU that is new to the month takes today's price, if that is in the month's currency.
    coalesce(
        prices.unit_price, case when changes.has_todays_currency then changes.unit_price end
    ) as unit_price,
    case
        when prices.unit_price is not null
        then prices.list_price
        when changes.has_todays_currency
        then changes.list_price
    end as list_price,
    changes.missing_nanos,
    changes.unpriced_nanos,
    changes.revision
from changes
inner join owners on changes.usage_key = owners.usage_key
left join prices_in_order as prices on changes.usage_key = prices.usage_key and prices.place = 1
left join
    stored_spellings
    on changes.closing_id = stored_spellings.closing_id
    and changes.usage_month = stored_spellings.usage_month
    and {{ ca_name_key("owners.team") }} = stored_spellings.name_key
