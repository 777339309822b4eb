-- One row: how many of the days on which amounts rest are covered by history, or null for none,
-- and what those days cost.
{% set first, last = ca_advice_period() %}

select
    nullif(
        greatest(
            0,
            {{ ca_date_to_day(last) + 1 }} - greatest(
                {{ ca_date_to_day(first) }},
                min(
                    case
                        when {{ ca_main_service() }} = 'compute'
                        then {{ ca_date_number("usage_date") }}
                    end
                )
            )
        ),
        0
    ) as days,
    {{ ca_as_type("sum(case when " ~ ca_in_period("usage_date", [first, last]) ~ " then cost end)", "double") }}
    as total_cost
from {{ ref("int_cost_attribution__priced_usage") }}
