{#
    For `cost-attribution explain`: a node's owners, recent builds and changes of code.
    Where no node has this name or id, the answer has only the `known` ones.
#}
{% macro ca_explain_node(name, env, limit) %}
    {% set error = cost_attribution.ca_unreadable_models(
        ['cost_attribution__nodes', 'cost_attribution__node_runs', 'cost_attribution__code_changes', 'cost_attribution__daily_costs']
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

    {% if best[0].startswith('exposure.') %}
        {% do return(cost_attribution.ca_explain_exposure(best[0], limit)) %}
    {% endif %}

    {% set former_ids = cost_attribution.ca_renamed_nodes().get(best[0], []) %}
    {% set is_itself, is_node = 'node_id = ' ~ cost_attribution.ca_text_literal(best[0]), cost_attribution.ca_report_one_of('node_id', best + former_ids) %}
    {% set environments = cost_attribution.ca_answer_rows(
        'select distinct env from ' ~ owners ~ ' where node_id is not null and env is not null order by env'
    ) | map(attribute='env') | list if env %}
    {% if env and env not in environments %}
        {% do return({'error': cost_attribution.ca_unknown_environment('build', env, environments)}) %}
    {% endif %}
    {% set is_wanted = is_node ~ (' and env = ' ~ cost_attribution.ca_text_literal(env) if env else '') %}
    {% set queries = {} %}
    {% set sql %}
        select materialization, path, team, cost_center, is_current, relation_name, relation_url, relation_url_problem,
            exposures, reads_last_30_days, {{ cost_attribution.ca_to_epoch_ms('last_read_at') }} as last_read_ms
        from {{ cost_attribution.ca_mart('nodes') }}
        where {{ is_itself }}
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

    {% set sql %}
        select cost_type, sum(cost) as cost
        from {{ cost_attribution.ca_mart('daily_costs') }}
        where ({{ is_node }} or ({{ cost_attribution.ca_report_one_of('parent_id', best + former_ids) }})) and {{ cost_attribution.ca_in_last_30_days() }}
            {{ 'and (env is null or env = ' ~ cost_attribution.ca_text_literal(env) ~ ')' if env }}
        group by cost_type
        order by cost_type
    {% endset %}
    {% do queries.update(costs=sql, readers=cost_attribution.ca_readers_sql(is_itself)) %}
    {% do queries.update(savings=cost_attribution.ca_savings_sql(is_itself)) if not cost_attribution.ca_unreadable_models(['cost_attribution__savings']) %}

    {% set answer = {'node_id': best[0], 'former_ids': former_ids, 'currency': cost_attribution.ca_setting('currency')} %}
    {% for key, query in queries.items() %}
        {% do answer.update({key: cost_attribution.ca_answer_rows(query)}) %}
    {% endfor %}
    {% do return(answer) %}
{% endmacro %}


{# The tools that have read the nodes in the last 30 days. #}
{% macro ca_readers_sql(condition) %}
    with lists as (
        select distinct node_id, tools from {{ cost_attribution.ca_model_relation('int_cost_attribution__node_reads') }} where {{ condition }} and {{ cost_attribution.ca_in_last_30_days() }}
    ),

    listed as ({{ cost_attribution.ca_with_each_item('lists', 'tools', 'tool') }})

    select distinct node_id, tool from listed where tool != '' order by node_id, tool
{% endmacro %}


{% macro ca_explain_exposure(exposure_id, limit) %}
    {% set error = cost_attribution.ca_unreadable_models(['cost_attribution__exposure_costs']) %}
    {% if error %}
        {% do return({'error': error}) %}
    {% endif %}
    {% set id = cost_attribution.ca_text_literal(exposure_id) %}
    {% set upstream %}
        with serving as (select node_id, exposures from {{ cost_attribution.ca_mart('nodes') }} where exposures is not null),

        served as ({{ cost_attribution.ca_with_each_item('serving', 'exposures', 'exposure_id') }})

        select served.node_id, sum(costs.cost) as cost
        from served
        inner join {{ cost_attribution.ca_mart('daily_costs') }} as costs on served.node_id = coalesce(costs.parent_id, costs.node_id)
        where served.exposure_id = {{ id }} and {{ cost_attribution.ca_in_last_30_days('costs.usage_date') }}
        group by served.node_id
        order by 2 desc nulls last, 1
        limit {{ limit | int }}
    {% endset %}
    {% do return({
        'node_id': exposure_id,
        'currency': cost_attribution.ca_setting('currency'),
        'exposure': cost_attribution.ca_answer_rows('select * from ' ~ cost_attribution.ca_mart('exposure_costs') ~ ' where exposure_id = ' ~ id),
        'upstream': cost_attribution.ca_answer_rows(upstream),
    }) %}
{% endmacro %}
