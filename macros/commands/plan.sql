{#
    For `cost-attribution plan`: what a run and a month of each node cost in `env`, which defaults
    to the environment in which the project's nodes have lately cost most.
#}
{% macro ca_node_estimates(env, full_refresh) %}
    {% set names = ['int_cost_attribution__recent_node_runs', 'cost_attribution__nodes'] %}
    {% set error = cost_attribution.ca_unreadable_models(names, '--attribution-target') %}
    {% if error %}
        {% do return({'error': error}) %}
    {% endif %}

    {% set builds %}
        select *
        from {{ cost_attribution.ca_model_relation(names[0]) }}
        where is_build and status = 'success' and node_id in (select node_id from {{ cost_attribution.ca_mart('nodes') }})
    {% endset %}
    {% set environments %}
        select env from ({{ builds }}) as builds
        where env is not null
        group by env
        order by coalesce(sum(cost), 0) desc, count(*) desc, env
    {% endset %}
    {% set known = cost_attribution.ca_answer_rows(environments) | map(attribute='env') | list %}
    {% if env and env not in known %}
        {% do return({'error': cost_attribution.ca_unknown_environment('recent build', env, known)}) %}
    {% endif %}

    {% set env = env or known[:1] | join or none %}
    {% set in_env = builds ~ ' and env = ' ~ cost_attribution.ca_text_literal(env) %}
    {% do return({
        'env': env,
        'currency': cost_attribution.ca_setting('currency'),
        'renamed': cost_attribution.ca_renamed_nodes(),
        'nodes': cost_attribution.ca_answer_rows(cost_attribution.ca_estimates_sql(in_env, full_refresh)),
    }) %}
{% endmacro %}


{# A run costs the median of the latest billed runs of the latest code, of each kind. #}
{% macro ca_estimates_sql(builds, full_refresh) %}
    {% set kind = 'node_id, is_full_refresh' %}
    {% set latest_first = 'partition by ' ~ kind ~ ' order by started_ms desc, invocation_id' %}
    {% set latest_code = 'max(' ~ cost_attribution.ca_stamped('started_ms', ['code_hash']) ~ ') over (partition by ' ~ kind ~ ')' %}
    with
        builds as ({{ builds }}),

        billed as (
            select
                {{ kind }},
                invocation_id,
                has_unpriced_usage,
                {{ cost_attribution.ca_as_type('cost_at_latest_prices', 'estimate') }} as cost,
                coalesce(code_hash, '') = coalesce({{ cost_attribution.ca_stamped_value(latest_code, 1) }}, '') as has_latest_code,
                row_number() over ({{ latest_first }}) as recency
            from builds
            where not is_provisional
        ),

        sampled as (
            select
                *,
                count(*) over (partition by {{ kind }}) as run_count,
                row_number() over (partition by {{ kind }} order by cost, invocation_id) as place
            from billed
            where has_latest_code and not has_unpriced_usage and recency <= {{ cost_attribution.ca_verdict_limits().most_runs }}
        ),

        medians as (
            select {{ kind }}, {{ cost_attribution.ca_median_of('cost', 'place', 'run_count') }} as cost
            from sampled
            group by {{ kind }}
        ),

        rates as (
            select
                {{ kind }},
                max(materialization) as materialization,
                count(case when has_unpriced_usage then 1 end) as unpriced_runs,
                {{ cost_attribution.ca_runs_per_month(cost_attribution.ca_last_run_ms()) }} as runs_per_month
            from builds
            group by {{ kind }}, env
        )

    select
        rates.node_id,
        coalesce(
            max(case when {{ 'not' if not full_refresh }} rates.is_full_refresh then medians.cost end),
            {%- if full_refresh %}
            -- An incremental run says nothing of a full refresh.
            max(case when coalesce(rates.materialization, '') != 'incremental' then medians.cost end)
            {%- else %}
            max(medians.cost)
            {%- endif %}
        ) as build_cost,
        round(sum({{ cost_attribution.ca_as_type('medians.cost', 'double') }} * rates.runs_per_month), 6) as monthly_cost,
        sum(rates.unpriced_runs) > 0 as has_unpriced_usage
    from rates
    left join medians on rates.node_id = medians.node_id and rates.is_full_refresh = medians.is_full_refresh
    group by rates.node_id
{% endmacro %}


{# The clock of the last attribution run. The days since then are unread, and were not quiet. #}
{% macro ca_last_run_ms() %}
    {% set query %}
        select max({{ cost_attribution.ca_to_epoch_ms('checked_at') }}) as checked_ms
        from {{ cost_attribution.ca_model_relation('cost_attribution__archive_days') }}
    {% endset %}
    {% do return((run_query(query).rows[0][0] or cost_attribution.ca_clock_ms()) | int) %}
{% endmacro %}
