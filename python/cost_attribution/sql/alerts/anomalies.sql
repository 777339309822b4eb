{% include 'alerts/_is_new.sql' %}
select usage_date, resource_name, direction, cost, expected_cost, category, team, node_name, tool, asset_id, pattern_id, rule_name
from {{ ca_mart('anomalies') }}
where
    {{ is_team }}
    {% if given.since %} and usage_date >= {{ ca_date_literal(given.since) }}
    {% elif given.all %} and usage_date >= {{ ca_day_literal(last_run_day - ca_advice_limits().alert_days) }}
    {% else %} and {{ ca_alert_key('anomaly') }} in ({{ new_keys }})
    {% endif %}
order by usage_date, resource_name
