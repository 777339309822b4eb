-- One row per month, basis, team and cost center, in cents that add up to the month's usage
-- rounded once.
{{ ca_build_as("table") }}

{% set month = "usage_month, basis" %}
{% set line = month ~ ", line_type, team, cost_center" %}

with
    used as (select * from {{ ref("int_cost_attribution__billed_usage") }} where basis > 0),

    months as (
        select
            {{ month }},
            {{ ca_to_cents("coalesce(sum(cost), 0)") }} as ledger_cents,
            count(cost) < count(*) as lacks_a_price
        from used
        group by {{ month }}
    ),

    direct as (
        select *, {{ ca_direct_line_type() }} as line_type
        from used
        -- Idle time with no price cannot be shared, and still has to show.
        where category != 'idle' or cost is null
    ),

    parts as (
        select
            {{ line }},
            {{ ca_to_micros("sum(cost)") }} as direct_micros,
            {{ ca_null_as("bigint") }} as shared_micros
        from direct
        group by {{ line }}

        union all

        select {{ line }}, null, shared_micros
        from {{ ref("int_cost_attribution__idle_shares") }}
        where basis > 0
    ),

    exact_lines as (
        select
            {{ line }},
            cast(coalesce(sum(direct_micros), 0) as bigint) as direct_micros,
            cast(coalesce(sum(shared_micros), 0) as bigint) as shared_micros,
            count(direct_micros) + count(shared_micros) > 0 as is_priced
        from parts
        group by {{ line }}
    ),

    floored as (
        select
            *,
            {{ ca_whole_cents("direct_micros") }} as direct_floor,
            {{ ca_whole_cents("shared_micros") }} as shared_floor,
            {{ ca_whole_cents("direct_micros + shared_micros") }} as total_floor,
            row_number() over (
                partition by {{ month }}
                order by
                    {{ ca_below_a_cent("direct_micros + shared_micros") }} desc,
                    line_type,
                    coalesce(team, ''),
                    coalesce(cost_center, '')
            ) as place
        from exact_lines
    ),

    -- The month's spare cents go to the lines that came closest to another.
    rounded as (
        select
            *,
            total_floor + case
                when place <= ledger_cents - sum(total_floor) over (partition by {{ month }})
                then 1
                else 0
            end as line_cents
        from floored
        inner join months using ({{ month }})
    )

select
    {{ line }},
    direct_micros,
    case when is_priced then line_cents end as total_cents,
    case
        when not is_priced
        then null
        when line_cents - direct_floor - shared_floor = 0
        then direct_floor
        when line_cents - direct_floor - shared_floor = 2
        then direct_floor + 1
        when {{ ca_below_a_cent("direct_micros") }} >= {{ ca_below_a_cent("shared_micros") }}
        then direct_floor + 1
        else direct_floor
    end as direct_cents,
    lacks_a_price
from rounded
