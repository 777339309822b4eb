-- Pausing timers in the quiet hours or, where none are known, slowing them down.
{% set period, slow_hours = ca_advice_period(), ca_advice_limits().slow_timer_hours %}
{% set of_day = "over (partition by series_id, usage_date)" %}

with
    timers as (select * from {{ ref("int_cost_attribution__timers") }}),

    names as (
        select asset_id, asset_name
        from {{ ref("int_cost_attribution__asset_exposures") }}
        where is_first
    ),

    costs as (
        select
            {{ ca_series_id() }} as series_id,
            usage_date,
            {{ ca_as_type("sum(cost)", "double") }} as day_cost,
            count(unit) > count(cost) as is_unpriced
        from {{ ref("int_cost_attribution__priced_patterns") }}
        where {{ ca_in_period("usage_date", period) }}
        group by 1, 2
    ),

    spans as (
        select
            resource_id,
            series_id,
            usage_date,
            {{ ca_span_key() }} as span_key,
            {{ ca_hour_number("started_ms") }} as hour_number,
            {{ ca_share_of_work(of_day) }} as share,
            row_number() over (
                partition by resource_id, series_id, {{ ca_hour_number("started_ms") }}
                order by started_ms
            ) as run_in_hour
        from {{ ref("int_cost_attribution__busy_spans") }}
        where {{ ca_in_period("usage_date", period) }} and series_id is not null
    ),

    -- A small pattern has no cost of its own in `patterns`, and can still keep a warehouse up.
    parts as (
        select
            timer_id,
            series_id,
            span_key,
            usage_date,
            since_ms,
            is_billed_by_query,
            case
                when not coalesce(is_unpriced, false) then share * coalesce(day_cost, 0)
            end as cost
        from spans
        inner join timers using (resource_id, series_id)
        left join costs using (series_id, usage_date)
        where
            {{ ca_is_quiet_hour("hour_number") }}
            and hour_number * {{ ca_hours_ms(1) }} >= since_ms
            and (
                first_quiet_hour is not null
                or mod(hour_number, {{ slow_hours }}) > 0
                or run_in_hour > 1
            )
    ),

    listed_timers as (
        select
            *,
            concat(
                ', ',
                coalesce(asset_id, concat('the pattern ', series_id)),
                coalesce(' (' || asset_name || ')', '')
            ) as listed_name
        from timers
        left join names using (asset_id)
    ),

    actions as (
        select
            timer_id,
            min(asset_id) as asset_id,
            count(distinct series_id) as timer_count,
            cast(round(sum(daily_queries)) as bigint) as daily_queries,
            substr({{ ca_joined_texts("listed_name") }}, 3) as timer_names,
            max(first_quiet_hour) as first_quiet_hour,
            max(mod(first_quiet_hour + quiet_hour_count - 1, 24)) as last_quiet_hour,
            max(mod(first_quiet_hour + quiet_hour_count, 24)) as first_kept_hour,
            max(mod(first_quiet_hour + 23, 24)) as last_kept_hour
        from listed_timers
        group by timer_id
    )

    {% set night = ca_sentence([
        "from ", ["lpad(" ~ ca_as_type("first_quiet_hour", "text") ~ ", 2, '0')"], ":00 to ",
        ["lpad(" ~ ca_as_type("last_quiet_hour", "text") ~ ", 2, '0')"], ":59 UTC",
    ]) %}
    {% set kept_hours = "case when first_kept_hour <= last_kept_hour then " ~ ca_sentence([["first_kept_hour"], "-", ["last_kept_hour"]])
        ~ " else " ~ ca_sentence(["0-", ["last_kept_hour"], ",", ["first_kept_hour"], "-23"]) ~ " end" %}
select
    'timer' as method,
    asset_id,
    case when asset_id is null then timer_id end as pattern_id,
    series_id as member_id,
    span_key,
    usage_date,
    case when is_billed_by_query then cost end as direct_cost,
    cost as shared_cost,
    since_ms,
    {{ ca_sentence([
        ["case when timer_count = 1 then 'Its timer sends' else " ~ ca_sentence([["timer_count"], " timers that fire together send"]) ~ " end"],
        " about ", ["daily_queries"], " queries a day",
        ["case when first_quiet_hour is not null then " ~ ca_sentence([" ", [night], ", when people send almost none"]) ~ " end"], ".",
    ]) }}
    as evidence,
    case
        when first_quiet_hour is null
        then
            {{ ca_sentence(["Unless someone needs it fresher, refresh ", ["timer_names"], " only once every " ~ slow_hours ~ " hours."]) }}
        else
            {{ ca_sentence([
            "Unless an alert or an export needs it, pause the refresh of ", ["timer_names"], " ", [night], ". In a cron line, the hours are `", [kept_hours], "`.",
        ]) }}
    end as advice
from parts
inner join actions using (timer_id)
