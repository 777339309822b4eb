-- The recent rows of `series_hours`. A timer sends as many queries in one hour as in the hour
-- before, and people seldom do. A series `is_timer` if at least half of its hours are so steady.
{% set of_series = "partition by resource_id, series_id" %}

with
    hours as (
        select
            *,
            coalesce(
                lag(hour_number) over ({{ of_series }} order by hour_number) = hour_number - 1
                and lag(query_count) over ({{ of_series }} order by hour_number) = query_count,
                false
            ) as is_steady
        from {{ ref("int_cost_attribution__series_hours") }}
        where {{ ca_in_period("usage_date", ca_advice_period()) }}
    )

select
    *,
    series_id is not null
    and count(case when is_steady then 1 end) over ({{ of_series }}) * 2
    >= count(*) over ({{ of_series }}) as is_timer
from hours
