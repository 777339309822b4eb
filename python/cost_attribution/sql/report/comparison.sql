{#
    The days that every view compares, if history has them. Provisional days are still filling up, so
    they are left out, with their counterparts. A whole month is set against the whole month before.
#}
{% include 'report/_scope.sql' %}
{% set first_number, earlier_number = ca_date_number(first_date), ca_date_number(ca_date_literal(period.earlier_first_date)) %}
with
    settled as (
        select coalesce(min({{ ca_date_number('usage_date') }}) - 1, {{ ca_date_number(last_date) }}) as after_number
        from {{ ca_mart('daily_costs') }}
        where {{ is_provisional_day }} and {{ in_period }}
    ),

    last_numbers as (
        select
            after_number,
            case
                when {{ 'after_number = ' ~ ca_date_number(ca_date_literal(given.until)) if given.is_month else '1 = 0' }}
                then {{ first_number }} - 1
                else least({{ first_number }} - 1, {{ earlier_number }} + after_number - {{ first_number }})
            end as before_number
        from settled
        where after_number >= {{ first_number }}
            and {{ earlier_number }} >= {{ ca_date_number(ca_date_literal(first_row.history.first_date)) }}
    )

select {{ ca_numbered_date('before_number') }} as before_last_date, {{ ca_numbered_date('after_number') }} as after_last_date
from last_numbers
