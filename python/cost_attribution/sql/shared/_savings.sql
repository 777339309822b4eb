select
    kind, node_id, coalesce(node_name, job, asset_name, asset_id, pattern_id, resource_name) as subject, team, monthly_saving, is_upper_bound, monthly_attributed_cost,
    evidence, includes_other_teams, {{ ca_quoted_column('action') }} as advice
from {{ ca_mart('savings') }}
