{# The runs on a node's page: its latest, its most expensive, and all that did not succeed. #}
{% include 'report/_scope.sql' %}
with ranked as (
    select
        node_id, invocation_id, job, env, status, cost as amount, {{ ca_to_epoch_ms('started_at') }} as started_ms,
        row_number() over (partition by node_id order by started_at desc, invocation_id) as place,
        row_number() over (partition by node_id order by cost desc nulls last, started_at desc, invocation_id) as cost_place,
        count(*) over (partition by node_id) as run_count
    from {{ ca_mart('node_runs') }}
    where started_at >= {{ start_at }} and started_at < {{ end_at }} and {{ is_selected }} and {{ has_page }}
)

select node_id, invocation_id, job, env, status, amount, started_ms, run_count
from ranked
where place <= {{ given.limits.runs_per_node }} or cost_place = 1 or status in ('failed', 'cancelled')
order by node_id, place
