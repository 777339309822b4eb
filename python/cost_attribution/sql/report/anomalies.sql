{# The largest first. What a whole resource cost is not one team's to see. #}
{% include 'report/_scope.sql' %}
select
    {% if not teams %} cost, expected_cost, {% endif %}
    usage_date, resource_name, direction, category, team, node_id, node_name, {{ tool }} as tool, asset_id, pattern_id, cause_change
from {{ ca_mart('anomalies') }}
where {{ in_period }} and {{ is_team }}
order by abs({{ 'cause_change' if teams else 'cost - expected_cost' }}) desc, usage_date desc, resource_name
