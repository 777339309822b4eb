{% include 'report/_scope.sql' %}
select
    kind, node_id, node_name, job, asset_id, asset_name, pattern_id, resource_name, team, monthly_saving, is_upper_bound,
    monthly_attributed_cost, evidence, includes_other_teams, {{ ca_quoted_column('action') }} as advice
from {{ ca_mart('savings') }}
where {{ is_team }}
order by saving_rank
