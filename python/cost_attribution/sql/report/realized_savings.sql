{% include 'report/_scope.sql' %}
select kind, node_id, node_name, job, asset_id, pattern_id, resource_name, team, acted_on, predicted_saving, is_upper_bound, realized_saving
from {{ ca_mart('realized_savings') }}
where {{ is_team }} {% if teams %} and not includes_other_teams {% endif %}
order by acted_on desc, action_key
