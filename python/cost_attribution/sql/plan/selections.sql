{# What production's jobs select, and how often. A selection that ran once is no job. #}
with
    runs as (
        select
            max(env) as env,
            {# On BigQuery, a run of only tests names no command. #}
            coalesce(max(command), max(case when node_kind = 'relation' then 'build' end), 'test') as command,
            coalesce(max(selector), '') as selector,
            min(started_ms) as started_ms,
            count(case when node_kind = 'relation' then 1 end) as relation_count
        from ({% include 'plan/_builds.sql' %}) as builds
        where env = {{ ca_text_literal(given.env or first_row.environments.env) }}
            and lower(coalesce(triggered_by, '')) != 'manual' and not {% include 'plan/_is_ci.sql' %}
        group by invocation_id
    ),

    {# The pace is worked out for each `node_id`. #}
    keyed_runs as (
        select
            *,
            concat(command, ' ', selector) as node_id,
            max(relation_count) over (partition by command, selector) as most_relations
        from runs
    )

select
    command,
    selector,
    max(relation_count) as relation_count,
    {{ ca_runs_per_month(first_row.last_run.checked_ms | int) }} as runs_per_month
from keyed_runs
{# A small run with no selector in its tags did select something. #}
where selector != '' or 2 * relation_count >= most_relations
group by node_id, env, command, selector
having count(*) > 1
order by runs_per_month desc, command, selector
