{% macro ca_hierarchy_keys() %}
    {% do return(['team', 'cost_center', 'project_name', 'env']) %}
{% endmacro %}


{# Facts about the run that a tag of the same name overrides. #}
{% macro ca_job_keys() %}
    {% do return(['job', 'trigger', 'git_sha', 'run_url']) %}
{% endmacro %}


{#
    `pull_request` is a fact of the run where it is a number. It is neither reserved nor a job key,
    because projects have a custom tag of that name, which rules and tag columns can use.
#}
{% macro ca_pull_request_pattern() %}
    {% do return('[0-9]{1,12}') %}
{% endmacro %}


{# Keys that the package or an adapter writes, and that no tag may take. #}
{% macro ca_reserved_keys() %}
    {% do return([
        'app', 'dbt_version', 'profile_name', 'target_name', 'node_id',
        'cost_tags_version', 'node_hash', 'node_name', 'node_keys', 'default_keys',
        'parent_id', 'parent_hash', 'materialized', 'code_hash',
        'invocation_id', 'command', 'selector', 'full_refresh',
        'dbt_invocation_id', 'dbt_run', 'dbt_job', 'default_project_name', 'default_env',
        'dbt_model_name', 'dbt_materialized', 'dbt_core_version', 'dbt_databricks_version',
    ]) %}
{% endmacro %}


{# The `meta` key that holds a tag. #}
{% macro ca_meta_key(key) %}
    {% do return(key if key in cost_attribution.ca_hierarchy_keys() else 'cost_tag_' ~ key) %}
{% endmacro %}


{# A legal, unreserved key that is as close to `key` as possible. #}
{% macro ca_legal_key(key) %}
    {% set limits = cost_attribution.ca_tag_limits() %}
    {% set plain = modules.re.sub('[^a-z0-9_]', '_', key | trim | lower) %}
    {% if not plain[:1].isalpha() or plain in cost_attribution.ca_reserved_keys() %}
        {% set plain = 'tag_' ~ plain %}
    {% endif %}
    {% if key.isascii() and plain | length <= limits.key_length %}
        {% do return(plain) %}
    {% endif %}
    {% do return(cost_attribution.ca_with_hash(plain, key, limits.key_length) | replace('-', '_')) %}
{% endmacro %}


{# legal_key(key), made distinct from the keys of the two mappings. #}
{% macro ca_free_key(key, payload, encoded) %}
    {% set legal = cost_attribution.ca_legal_key(key) %}
    {% if legal not in payload and legal not in encoded %}
        {% do return(legal) %}
    {% endif %}
    {% do return(cost_attribution.ca_with_hash(legal, key, cost_attribution.ca_tag_limits().key_length) | replace('-', '_')) %}
{% endmacro %}


{# The limits on tags that hold on every warehouse. Each warehouse's folder has its own too. #}
{% macro ca_tag_limits() %}
    {% do return({'key_pattern': '[a-z][a-z0-9_]{0,62}', 'key_length': 63, 'tags': 128, 'value_length': 1000}) %}
{% endmacro %}
