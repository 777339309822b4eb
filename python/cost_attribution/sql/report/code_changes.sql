{# A change in the earlier period moves the comparison too. #}
{% include 'report/_scope.sql' %}
select
    node_id, node_name, team, env, git_sha, pull_request, pull_request_url, verdict, runs_before, runs_after,
    cost_per_run_before, cost_per_run_after, change_low, change_high, monthly_effect,
    {{ ca_to_epoch_ms('changed_at') }} as changed_ms
from {{ ca_mart('code_changes') }}
where {{ ca_utc_date('changed_at') }} >= {{ ca_date_literal(period.earlier_first_date) if all_rows.comparison else first_date }}
    and changed_at < {{ end_at }} and {{ is_team }} and {{ is_env }}
order by changed_at desc, node_id, env
