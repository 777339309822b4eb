{#
    All that is the same for every node of an invocation: the entries of ca_warehouse_tagging(), the
    `layers` of tags below a node's as (level, tags), and the `facts` of the run.
#}
{% macro ca_tagging_run(warehouse=none, profile_tags=none) %}
    {% set run = cost_attribution.ca_warehouse_tagging(warehouse) %}
    {% if profile_tags is not none %}
        {% do run['limits'].update(profile=[profile_tags | int, 0] | max) %}
    {% endif %}

    {% set found = {
        'invocation_id': invocation_id | string,
        'command': flags.WHICH,
        'full_refresh': 'true' if flags.FULL_REFRESH else '',
        'selector': cost_attribution.ca_command_selector(flags.INVOCATION_COMMAND or '', flags.WHICH),
        'pull_request': cost_attribution.ca_pull_request_from_ci(),
    } %}
    {% do found.update(cost_attribution.ca_orchestrator_facts()) %}
    {# `cost-attribution run` passes git's HEAD. #}
    {% do found.update(git_sha=found.get('git_sha') or env_var('COST_ATTRIBUTION_GIT_SHA', '')) %}
    {% set facts = {} %}
    {% for key, text in found.items() if text %}
        {% do facts.update({key: cost_attribution.ca_without_credentials(text) if '://' in text else text}) %}
    {% endfor %}

    {% set variable = env_var('DBT_COST_TAGS', '') %}
    {% do run.update(
        warehouse=warehouse or target.type,
        hierarchy=cost_attribution.ca_hierarchy_keys(),
        job_keys=cost_attribution.ca_job_keys(),
        facts=facts,
        layers=[
            ('default', {'project_name': project_name, 'env': cost_attribution.ca_dbt_cloud_env() if target.name == 'default' else target.name}),
            ('profile', cost_attribution.ca_own_tags(target.query_tag, 'query_tag') if target.get('query_tag') else {}),
            ('environment', cost_attribution.ca_environment_tags(variable).tags if variable else {}),
        ],
    ) %}
    {% do return(run) %}
{% endmacro %}


{# dbt Cloud calls every target `default`, and says in its own variables what kind of run it is. #}
{% macro ca_dbt_cloud_env() %}
    {% do return(env_var('DBT_CLOUD_INVOCATION_CONTEXT', '') or env_var('DBT_CLOUD_ENVIRONMENT_TYPE', '') or 'default') %}
{% endmacro %}
