with ends as (
    select min(usage_date) as first_date, max(usage_date) as last_date, max(currency) as only_currency
    from {{ ca_mart('daily_costs') }}
)

select
    *,
    {{ ca_setting('recent_days') }} as recent_days,
    {{ 'true' if ca_setting('account') or not ca_warehouse_facts().get('has_no_account') else 'false' }} as has_account
from ends
where first_date is not null
