-- One row: the longest part of the day in which people send almost no queries, less an hour at each
-- end. Its first hour is null where people are too few to show a working day.
with
    -- A schedule sends as many queries at the same time on other days too. The rest are people's.
    hours as (
        select
            usage_date,
            mod(hour_number, 24) as hour_of_day,
            visit_count,
            count(*) over (
                partition by resource_id, series_id, mod(hour_number, 24), first_minute, query_count
            ) as repeat_count
        from {{ ref("int_cost_attribution__steady_hours") }}
        where not is_timer
    ),

    peoples_hours as (
        select usage_date, hour_of_day, sum(visit_count) as peoples_count
        from hours
        where repeat_count < {{ ca_advice_limits().fewest_repeats }}
        group by usage_date, hour_of_day
    ),

    working_hours as (
        select hour_of_day
        from
            (
                select *, max(peoples_count) over (partition by usage_date) as busiest_count
                from peoples_hours
            ) as compared_hours
        where peoples_count * 10 >= busiest_count
        group by hour_of_day
        having count(*) >= {{ ca_advice_limits().fewest_repeats }}
    ),

    pauses as (
        select
            mod(hour_of_day + 2, 24) as first_hour,
            coalesce(lead(hour_of_day) over (order by hour_of_day), min(hour_of_day) over () + 24)
            - hour_of_day
            - 3 as hour_count
        from working_hours
    ),

    pauses_in_order as (
        select *, row_number() over (order by hour_count desc, first_hour) as place from pauses
    )

select max(first_hour) as first_quiet_hour, coalesce(max(hour_count), 24) as quiet_hour_count
from pauses_in_order
where place = 1 and hour_count <= {{ ca_advice_limits().longest_night_hours }}
