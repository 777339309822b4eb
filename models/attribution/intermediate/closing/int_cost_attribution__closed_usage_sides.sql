-- The usage of each stored version of a month twice: as the archive has `stored` it, and as the
-- source gives it `today`. Rows with one `usage_key` are one workload's use of one thing on one
-- day.
{% set tag_keys = ca_listed_tag_keys() %}
{% set usage_columns = ca_billed_usage_columns() | join(", ") %}
{% set other_columns = "workload_key, listed_tags, remainder, owner_first_date, owner_last_date" %}

with
    priced_usage as (
        select *, {{ ca_month_of("usage_date") }} as usage_month
        from {{ ref("int_cost_attribution__priced_usage") }}
        where unit is not null
    ),

    workloads as (
        select workload_key, tags as listed_tags from {{ ref("int_cost_attribution__workloads") }}
    ),

    stored_usage as (
        select *, {{ ca_month_of("usage_date") }} as usage_month
        from {{ ca_last_run("cost_attribution__archive_closed_usage") }} as stored
    ),

    listed_keys as (
        select settings_version, name
        from {{ ref("int_cost_attribution__all_settings") }}
        where setting = 'tag_key'
    ),

    versions as (
        select
            usage_month,
            closing_id,
            is_planned,
            {% for key in tag_keys %}
                count(case when listed_keys.name = {{ ca_text_literal(key) }} then 1 end)
                > 0 as lists_tag_{{ loop.index }},
            {% endfor %}
            currency = {{ ca_currency_literal() }} as has_todays_currency
        from {{ ref("int_cost_attribution__month_versions") }} as month_versions
        left join listed_keys using (settings_version)
        where kind = 'corrected' and not has_lost_rows
        group by usage_month, closing_id, is_planned, currency
    ),

    sides as (
        select
            'today' as side,
            versions.*,
            {{ ca_priced_as_billed() }},
            {{ other_columns }},
            asset_id as given_asset_id,
            owner_source
        from priced_usage
        left join workloads using (workload_key)
        inner join versions on priced_usage.usage_month = versions.usage_month

        union all

        select 'stored', versions.*, {{ usage_columns }}, {{ other_columns }}, asset_id, null
        from stored_usage
        inner join
            versions
            on stored_usage.closing_id = versions.closing_id
            and stored_usage.usage_month = versions.usage_month
        where not versions.is_planned
    ),

    -- A workload that was stored with no assets is not split by those that are known today.
    {% set of_workload = "over (partition by closing_id, usage_month, " ~ ca_stored_workload_key("workload_key") ~ ")" %}
    sides_with_asset as (
        select
            *,
            case
                when
                    min(side) {{ of_workload }} = 'today'
                    or count(case when side = 'stored' then given_asset_id end) {{ of_workload }}
                    > 0
                then given_asset_id
            end as asset_id
        from sides
    ),

    -- Other tags may be listed now than then, so workloads match by the tags that both lists have.
    {% set shared = [ca_stored_workload_key("workload_key"), "asset_id"] %}
    {% for key in tag_keys %}
        {% do shared.append("case when lists_tag_" ~ loop.index ~ " then " ~ ca_object_text(ca_parse_object("listed_tags"), key) ~ " end") %}
    {% endfor %}
    sides_with_workload as (select *, {{ ca_key_of(shared) }} as match_key from sides_with_asset)

select
    *,
    {{ ca_key_of([ca_date_number("usage_date"), "match_key", "closing_id", "resource_id", "service", "sku", "unit", "remainder"]) }}
    as usage_key
from sides_with_workload
