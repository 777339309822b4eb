{#
    Why cost moved between the compared days, with the drivers of the mart `cost_changes`, which has
    only the days of its setting. `amount` is the whole change. For the builds of a node, what the
    other columns leave of it is down to the number of runs.
#}
{% include 'report/_scope.sql' %}
{% include 'report/_measures.sql' %}
{% include 'report/_compared.sql' %}
{% set sides = ['before', 'after'] %}
with
    used as (
        select
            node_id, node_name, team, coalesce(env, '') as env_key, usage_date, unit, sku, unit_price, quantity_nanos, cost,
            {{ category }} as category,
            {{ compared_side }} as side,
            case when node_id is null then {{ tool }} end as tool,
            case when node_id is null then coalesce(resource_name, resource_id) end as resource_name,
            case when node_id is null then {{ category }} when cost_type not in ('build', 'test') then cost_type end as sole_driver
        from {{ ca_model_relation('int_cost_attribution__priced_usage') }}
        where {{ in_both_periods }} and {{ is_selected }} and unit is not null and coalesce(quantity_nanos, 1) != 0
    ),

    {# Usage is valued at its first price, and what the real cost differs by is down to price. #}
    valued as (
        select
            *,
            first_value(unit_price) over (
                partition by unit, sku order by case when unit_price is null then 1 else 0 end, usage_date, unit_price
                rows between unbounded preceding and current row
            ) as first_price
        from used
        where side is not null
    ),

    totals as (
        select
            node_id, env_key, tool, resource_name, sole_driver,
            max(category) as category, max(node_name) as node_name,
            case when node_id is not null then coalesce(max(case when side = 'after' then team end), max(team)) end as team,
            {% for side in sides %}
                coalesce(sum(case when side = '{{ side }}' then cost end), 0) as cost_{{ side }},
                {{ ca_as_type("coalesce(sum(case when side = '" ~ side ~ "' then " ~ ca_cost_of('quantity_nanos', 'first_price') ~ ' end), 0)', 'double') }}
                    as valued_{{ side }},
                count(distinct case when side = '{{ side }}' then usage_date end) as days_{{ side }},
            {% endfor %}
            count(*) - count(cost) as unpriced_rows
        from valued
        group by node_id, env_key, tool, resource_name, sole_driver
    ),

    dated_builds as (select *, {{ ca_utc_date('started_at') }} as usage_date from {{ ca_mart('node_runs') }}),

    builds as (
        select
            node_id as built_id, coalesce(env, '') as built_env, job, {{ compared_side }} as side,
            case when status in ('failed', 'cancelled') then 'failed' when is_full_refresh then 'refresh' else 'ordinary' end as kind,
            {{ ca_as_type('cost', 'double') }} as build_cost
        from dated_builds
        where {{ is_selected }} and cost > 0
    ),

    job_builds as (
        select
            built_id, built_env, job
            {% for side in sides %}
                , count(case when side = '{{ side }}' and kind = 'ordinary' then 1 end) as job_runs_{{ side }}
                , sum(case when side = '{{ side }}' then build_cost else 0 end) as all_{{ side }}
                {% for kind in ['failed', 'refresh'] %}
                    , sum(case when side = '{{ side }}' and kind = '{{ kind }}' then build_cost else 0 end) as {{ kind }}_{{ side }}
                {% endfor %}
            {% endfor %}
        from builds
        where side is not null
        group by built_id, built_env, job
    ),

    {# The first row of a node and environment has the job whose number of runs moved most with the node's. #}
    {% set of_node = 'over (partition by built_id, built_env)' %}
    node_builds as (
        select
            built_id, built_env, job, job_runs_before, job_runs_after
            {% for side in sides %}
                , sum(job_runs_{{ side }}) {{ of_node }} as tagged_runs_{{ side }}
                {% for kind in ['all', 'failed', 'refresh'] %}
                    , sum({{ kind }}_{{ side }}) {{ of_node }} as {{ kind }}_cost_{{ side }}
                {% endfor %}
            {% endfor %}
        from job_builds
    ),

    ranked_jobs as (
        select
            *,
            row_number() over (
                partition by built_id, built_env
                order by (job_runs_after - job_runs_before) * (tagged_runs_after - tagged_runs_before) desc, coalesce(job, '')
            ) as place
        from node_builds
    ),

    {# History from before tagging has no runs, so where it is more than a tenth of the cost, a day counts as a run. #}
    {% set has_runs = '(all_cost_before + all_cost_after) * 10 >= 9 * ' ~ ca_as_type('cost_before + cost_after', 'double') %}
    kinds as (
        select
            totals.*, job, job_runs_before, job_runs_after, coalesce({{ has_runs }}, false) as has_runs
            {% for side in sides %}
                , case when {{ has_runs }} then tagged_runs_{{ side }} else days_{{ side }} end as runs_{{ side }}
                , sum(days_{{ side }}) over (partition by node_id, sole_driver) as node_days_{{ side }}
                {% for kind in ['failed', 'refresh'] %}
                    , coalesce(valued_{{ side }} * {{ kind }}_cost_{{ side }} / nullif(all_cost_{{ side }}, 0), 0) as {{ kind }}_{{ side }}
                {% endfor %}
            {% endfor %}
        from totals
        left join ranked_jobs on node_id = built_id and env_key = built_env and place = 1
    )

select
    category, node_id, node_name, team, tool, resource_name, nullif(env_key, '') as env,
    job, job_runs_before, job_runs_after, has_runs,
    case
        when unpriced_rows > 0 then 'unpriced'
        when sole_driver is not null then sole_driver
        when node_days_before = 0 then 'new'
        when node_days_after = 0 then 'removed'
    end as sole_driver,
    {% for driver, change in {
        'price': ca_as_type('cost_after - cost_before', 'double') ~ ' - valued_after + valued_before',
        'failed_runs': 'failed_after - failed_before',
        'full_refreshes': 'refresh_after - refresh_before',
        'usage_per_run': '((valued_after - failed_after - refresh_after) / nullif(runs_after, 0)'
            ~ ' - (valued_before - failed_before - refresh_before) / nullif(runs_before, 0)) * least(runs_before, runs_after)',
    }.items() %}
        {{ ca_as_type('round(coalesce(' ~ change ~ ', 0), 6)', 'estimate') }} as {{ driver }},
    {% endfor %}
    cost_after - cost_before as amount
from kinds
