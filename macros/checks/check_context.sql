{# What every check reads: the tagging run, the policy, dbt's configuration, and what is known so far. #}
{% macro ca_check_context(warehouse, policy, local_packages=[]) %}
    {% set project = adapter.config if adapter.config is defined else none %}
    {% set run = cost_attribution.ca_tagging_run(warehouse, cost_attribution.ca_declared_profile_tags(project) if project else none) %}
    {% set checks = cost_attribution.ca_warehouse_checks(warehouse) %}
    {% set profile_text = checks['profile'](project) if project and checks['profile'] else none %}
    {% set profile_tags = {} %}
    {% for key, text in (cost_attribution.ca_as_mapping(profile_text) or {}).items() if text is string %}
        {% do profile_tags.update({key: text}) %}
    {% endfor %}
    {% do return({
        'run': run,
        'warehouse': checks,
        'title': cost_attribution.ca_warehouse_title(run.warehouse),
        'policy': policy,
        'project': project,
        'listed_packages': [project_name] + policy.packages,
        'packages': [project_name] + policy.packages + local_packages,
        'policy_keys': (run.hierarchy + policy.required + policy.allowed | list) | unique | list,
        'profile_text': profile_text,
        'profile_tags': profile_tags,
        'default_team': cost_attribution.ca_setting('default_team'),
        'meta_roles': {},
        'watched_configs': {},
        'meant_keys': {},
        'seen_tags': {},
        'altered_keys': {},
    }) %}
{% endmacro %}


{# The number that the project's query comment gives as `profile_tags`, or none. #}
{% macro ca_declared_profile_tags(project) %}
    {% set found = cost_attribution.ca_first_group('profile_tags\\s*=\\s*([0-9]+)', cost_attribution.ca_comment_sources(project.query_comment.comment) | join) %}
    {% do return(found | int if found else none) %}
{% endmacro %}


{# Facts of a busy scheduled run, so that tags which fit on a laptop also fit at night. #}
{% macro ca_assume_scheduled_run(run) %}
    {% set lengths = {
        'invocation_id': 36, 'command': 8, 'selector': 128, 'job': 64, 'trigger': 16, 'git_sha': 40, 'run_url': 128,
    } %}
    {% do run.facts.update(full_refresh='true') %}
    {% for fact, length in lengths.items() %}
        {% do run.facts.update({fact: 'x' * length}) %}
    {% endfor %}
{% endmacro %}


{# ca_resolve_tags(), with what tagging cannot see: the tags that the adapter adds, and the default team. #}
{% macro ca_effective_tags(resolved, check) %}
    {% set tags, levels = cost_attribution.ca_merged(resolved.tags, {}), cost_attribution.ca_merged(resolved.levels, {}) %}
    {% for level, added in [('profile', check.profile_tags), ('project', {'team': check.default_team or ''})] %}
        {% for key, text in added.items() if text | trim and levels.get(key, 'default') == 'default' %}
            {% do tags.update({key: text}) %}
            {% do levels.update({key: level}) %}
        {% endfor %}
    {% endfor %}
    {% do return({'tags': tags, 'levels': levels}) %}
{% endmacro %}
