{#
    For `cost-attribution explain`: a node's owners, recent builds and changes of code.
    Where no node has this name or id, the answer has only the `known` ones.
#}
{% macro ca_explain_node(name, env, limit) %}
    {% set error = cost_attribution.ca_unreadable_models(
        ['cost_attribution__nodes', 'cost_attribution__node_runs', 'cost_attribution__code_changes']
    ) %}
    {% if error %}
        {% do return({'error': error}) %}
    {% endif %}

    {% set owners = cost_attribution.ca_model_relation('int_cost_attribution__owners') %}
    {# History also has the nodes of other projects. #}
    {% set all_nodes %}
        select node_id, max(node_name) as node_name, min(preference) as preference
        from (
            select node_id, node_name, case when not is_current then 2 when resource_type = 'source' then 1 else 0 end as preference
            from {{ cost_attribution.ca_mart('nodes') }}
            union all
            select node_id, node_name, 2 from {{ owners }} where node_id is not null
        ) as nodes
        group by node_id
    {% endset %}
    {% set text = cost_attribution.ca_text_literal(name) %}
    {% set found = cost_attribution.ca_answer_rows(
        'select * from (' ~ all_nodes ~ ') as known where node_id = ' ~ text ~ ' or lower(node_name) = lower(' ~ text ~ ')'
        ~ ' order by preference, node_id'
    ) %}
    {% if not found %}
        {% do return({'known': cost_attribution.ca_answer_rows(all_nodes)}) %}
    {% endif %}
    {% set best = found | selectattr('preference', 'eq', found[0].preference) | map(attribute='node_id') | list %}
    {% if best | length > 1 %}
        {% do return({'error': 'Several nodes have that name. Give one of these ids: ' ~ best | join(', ') ~ '.'}) %}
    {% endif %}

    {% set is_node = 'node_id = ' ~ cost_attribution.ca_text_literal(best[0]) %}
    {% set environments = cost_attribution.ca_answer_rows(
        'select distinct env from ' ~ owners ~ ' where node_id is not null and env is not null order by env'
    ) | map(attribute='env') | list if env %}
    {% if env and env not in environments %}
        {% do return({'error': cost_attribution.ca_unknown_environment('build', env, environments)}) %}
    {% endif %}
    {% set is_wanted = is_node ~ (' and env = ' ~ cost_attribution.ca_text_literal(env) if env else '') %}
    {% set queries = {} %}
    {% set sql %}
        select materialization, path, team, cost_center, is_current, relation_name, relation_url, relation_url_problem
        from {{ cost_attribution.ca_mart('nodes') }}
        where {{ is_node }}
    {% endset %}
    {% do queries.update(definitions=sql) %}

    {# The owner of its last statement in each environment. #}
    {% set sql %}
        select env, team, cost_center, owner_source
        from (
            select
                owners.env, owners.team, owners.cost_center, owners.owner_source,
                row_number() over (partition by owners.env order by activity.last_started_at desc, activity.workload_key) as recency
            from {{ cost_attribution.ca_model_relation('int_cost_attribution__daily_activity') }} as activity
            inner join {{ owners }} as owners on {{ cost_attribution.ca_is_owner_of('activity') }}
            where owners.{{ is_node }}{{ ' and owners.env = ' ~ cost_attribution.ca_text_literal(env) if env }}
        ) as owned
        where recency = 1
        order by env
    {% endset %}
    {% do queries.update(owners=sql) %}

    {% set sql %}
        select
            {{ cost_attribution.ca_to_epoch_ms('started_at') }} as started_ms,
            env, job, status, error_code, build_reason, rebuilt_parent_id, git_sha, cost, is_provisional
        from {{ cost_attribution.ca_mart('node_runs') }}
        where {{ is_wanted }} and build_reason is not null
        order by started_at desc, invocation_id
        limit {{ limit | int }}
    {% endset %}
    {% do queries.update(builds=sql) %}

    {% set sql %}
        select
            {{ cost_attribution.ca_to_epoch_ms('changed_at') }} as changed_ms,
            env, git_sha, cost_per_run_before, cost_per_run_after, change_low, change_high, monthly_effect, verdict
        from {{ cost_attribution.ca_mart('code_changes') }}
        where {{ is_wanted }}
        order by changed_at desc, invocation_id
        limit {{ limit | int }}
    {% endset %}
    {% do queries.update(changes=sql) %}

    {% set answer = {'node_id': best[0], 'currency': cost_attribution.ca_setting('currency')} %}
    {% for key, query in queries.items() %}
        {% do answer.update({key: cost_attribution.ca_answer_rows(query)}) %}
    {% endfor %}
    {% do return(answer) %}
{% endmacro %}
