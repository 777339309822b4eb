-- One row per team: what this month is likely to cost by its end, with a range that holds four
-- times in five.
{{ ca_build_as("table") }}

{% set month = ca_month_start(ca_days_ago(0)) %}
{% set last_day = ca_date_to_day(ca_advice_period()[1]) %}
{% set month_day = ca_date_to_day(month) %}
{% set to_come = {"weekdays": 0, "weekend_days": 0} %}
{% for day in range([last_day + 1, month_day] | max, ca_date_to_day(ca_month_start(month, 1))) %}
    {% set kind = "weekend_days" if (day + 3) % 7 >= 5 else "weekdays" %}
    {% do to_come.update({kind: to_come[kind] + 1}) %}
{% endfor %}
{% set is_recent = "basis = case when " ~ ca_in_months(ca_closing_months()) ~ " then -1 else 1 end and " ~ ca_informs_forecast() %}
{% set latest_first = "partition by team order by day_number desc" %}

with
    parts as (
        select usage_date, {{ ca_direct_line_type() }} as line_type, team, cost
        from {{ ref("int_cost_attribution__billed_usage") }}
        where {{ is_recent }} and category != 'idle'

        union all

        select usage_date, line_type, team, {{ ca_as_type("shared_micros", "estimate") }} / 1000000
        from {{ ref("int_cost_attribution__idle_shares") }}
        where {{ is_recent }}
    ),

    costs as (
        select
            {{ ca_line_name("''") }} as team,
            {{ ca_date_number("usage_date") }} as day_number,
            {{ ca_as_type("sum(cost)", "double") }} as cost
        from parts
        -- A refund says nothing of the days to come.
        where cost > 0
        group by 1, 2
    ),

    -- History's first day may be only part of one.
    teams as (
        select
            team,
            min(min(day_number)) over () + 1 as first_day,
            sum(
                case
                    when day_number > {{ last_day }} and day_number >= {{ month_day }}
                    then cost
                    else 0
                end
            ) as unsettled_cost
        from costs
        group by team
    ),

    calendar as ({{ ca_with_each_number("teams", "first_day", last_day, "day_number") }}),

    days as (
        select
            team, day_number, mod(day_number + 3, 7) >= 5 as is_weekend, coalesce(cost, 0) as cost
        from calendar
        left join costs using (team, day_number)
    ),

    -- A day's weight is what its kind of day usually costs.
    weighted as (
        select
            *,
            avg(cost) over (partition by team, is_weekend) as weight,
            row_number() over ({{ latest_first }}) as recency,
            count(*) over (partition by team) as day_count
        from days
    ),

    {% set so_far = "over (" ~ latest_first ~ " rows between unbounded preceding and current row)" %}
    splits as (
        select
            *,
            sum(cost) {{ so_far }} as later_cost,
            sum(weight) {{ so_far }} as later_weight,
            sum(cost) over (partition by team) as total_cost,
            cost / nullif(weight, 0) as level,
            abs(cost / nullif(weight, 0) - lag(cost / nullif(weight, 0)) over ({{ latest_first }}))
            * weight as wobble
        from weighted
    ),

    -- After a step, only the days since it count. It is where the latest days differ most from the
    -- rest.
    steps as (
        select
            *,
            abs(later_cost - later_weight) / nullif(
                avg(wobble) over (partition by team)
                * 0.886
                * sqrt({{ ca_as_type("recency", "double") }} * (day_count - recency) / day_count),
                0
            ) as strength,
            -- One spike is no step.
            (
                max(case when recency <= 3 then level end) over (partition by team) < 1
                and later_cost < later_weight
            )
            or (
                min(case when recency <= 3 then level end) over (partition by team) > 1
                and later_cost > later_weight
            ) as lasts
        from splits
    ),

    periods as (
        select
            *,
            first_value(case when is_step then recency else day_count end) over (
                partition by team
                order by case when is_step then round(strength, 6) else 0 end desc, recency
                rows between unbounded preceding and unbounded following
            ) as steady_days
        from
            (
                select *, coalesce(lasts and recency >= 3 and strength > 4, false) as is_step
                from steps
            ) as judged
    ),

    levels as (
        select
            *,
            coalesce(
                sum(cost) over (partition by team, recency <= steady_days)
                / nullif(sum(weight) over (partition by team, recency <= steady_days), 0),
                0
            ) as period_level
        from periods
    ),

    fits as (
        select
            team,
            max(steady_days) as steady_days,
            max(day_count) as day_count,
            max(case when recency = 1 then period_level end) * (
                {{ to_come.weekdays }}
                * coalesce(max(case when not is_weekend then weight end), max(weight))
                + {{ to_come.weekend_days }}
                * coalesce(max(case when is_weekend then weight end), max(weight))
            ) as cost_to_come,
            max(case when recency = 1 then period_level end) as latest_level,
            sqrt(
                sum(power(cost / nullif(period_level, 0) - weight, 2))
                / greatest(1, count(nullif(period_level, 0)) - 2)
            ) as noise
        from levels
        group by team
    ),

    {% set left = to_come.weekdays + to_come.weekend_days %}
    so_far as (
        select
            team,
            sum(total_cost) as cost_to_date,
            count(case when has_unpriced_usage then 1 end) > 0 as has_unpriced_usage
        from {{ ref("cost_attribution__chargeback") }}
        where usage_month = {{ ca_date_literal(month) }}
        group by team
    ),

    -- The range allows for the noise of the days to come, and for the error of the level.
    estimates as (
        select
            team,
            case
                when so_far.has_unpriced_usage is null then 0 else so_far.cost_to_date
            end as cost_to_date,
            coalesce(so_far.has_unpriced_usage, false) as has_unpriced_usage,
            case when day_count >= 3 then cost_to_come - unsettled_cost end as still_to_come,
            1.32
            * latest_level
            * coalesce(noise, 0)
            * sqrt(
                {{ left }} + {{ left * left }} / {{ ca_as_type("steady_days", "double") }}
            ) as margin
        from
            (
                select team
                from teams
                union distinct
                select team
                from so_far
            ) as all_teams
        left join teams using (team)
        left join fits using (team)
        left join so_far using (team)
    ),

    budgets as (
        {{ ca_literal_rows({"budget_team": "text", "budget": "estimate"}, ca_setting("budgets").items() | list) }}
    ),

    forecasts as (
        select
            *
            {% for name, shift in [("cost", "0"), ("low", "-margin"), ("high", "margin")] %}
                ,
                case
                    when still_to_come is not null
                    then
                        {{ ca_as_money(ca_as_type("cost_to_date", "double") ~ " + greatest(0, still_to_come + " ~ shift ~ ")") }}
                end as forecast_{{ name }}
            {% endfor %}
        from estimates
        left join budgets on lower(team) = lower(budget_team)
    )

select
    {{ ca_date_literal(month) }} as usage_month,
    team,
    {{ ca_as_money("cost_to_date") }} as cost_to_date,
    forecast_cost,
    forecast_low,
    forecast_high,
    {{ ca_as_money("budget") }} as budget,
    coalesce(forecast_cost, cost_to_date) > budget as is_over_budget,
    has_unpriced_usage,
    {{ ca_currency_literal() }} as currency
from forecasts
where cost_to_date != 0 or forecast_high != 0 or has_unpriced_usage
