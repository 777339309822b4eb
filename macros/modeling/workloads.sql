{# The archived columns that decide a query's node and owner. With the listed tags, they make its workload. #}
{% macro ca_workload_columns() %}
    {% set columns = [
        'tool', 'node_id', 'node_hash', 'node_name', 'node_relation', 'parent_id', 'parent_hash', 'materialization',
        'resource_id', 'resource_name', 'user_name', 'role_name',
    ] %}
    {% for key in cost_attribution.ca_hierarchy_keys() %}
        {% do columns.extend([key, key ~ '_level']) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# The custom tags that a tag column or a rule names. No other tag tells two workloads apart. #}
{% macro ca_listed_tag_keys() %}
    {% set keys = cost_attribution.ca_setting('tag_columns') | list %}
    {# Many models ask, and checking thousands of rules each time would be slow. The first model has done it. #}
    {% set rules = cost_attribution.ca_given_var('cost_attribution_rules') if execute else none %}
    {% for rule in (rules if rules is iterable else []) if rule is mapping and rule.get('match') is mapping and 'query_tag' in rule['match'] %}
        {% do keys.extend(cost_attribution.ca_tag_conditions(rule['match']['query_tag']) | map('string') | list) %}
    {% endfor %}
    {% do return(keys | reject('in', cost_attribution.ca_hierarchy_keys()) | unique(case_sensitive=true) | sort | list) %}
{% endmacro %}


{# The keys that the archive keeps of another tool's tags, besides the hierarchy. #}
{% macro ca_archived_tag_keys() %}
    {% do return((['airflow-dag', 'airflow-task'] + cost_attribution.ca_listed_tag_keys()) | unique(case_sensitive=true) | sort | list) %}
{% endmacro %}


{# {key: a SQL expression for its value} of each listed tag of an archived query. #}
{% macro ca_listed_tags() %}
    {% set object, values = cost_attribution.ca_parse_object('tags'), {} %}
    {% for key in cost_attribution.ca_listed_tag_keys() %}
        {# In this package's payload a reserved key has a prefix, and a fact of the job has its own column. #}
        {% set other = cost_attribution.ca_object_text(object, cost_attribution.ca_legal_key(key)) if key in cost_attribution.ca_reserved_keys()
            else key | replace('trigger', 'triggered_by') if key in cost_attribution.ca_job_keys() else none %}
        {% do values.update({key: 'coalesce(' ~ cost_attribution.ca_object_text(object, key) ~ ', ' ~ other ~ ')' if other else cost_attribution.ca_object_text(object, key)}) %}
    {% endfor %}
    {% do return(values) %}
{% endmacro %}


{# The workload of an archived query. The stored key leaves tags out, so that any of them can be
   listed later. The values of those that are listed follow it, as a hash. So do the asset, and the relation
   that a query with a bare name wrote. #}
{% macro ca_workload_key() -%}
    concat(
        {{ cost_attribution.ca_tagged_workload_key() }},
        case when tool != 'dbt' then {{ cost_attribution.ca_md5_hex('coalesce(asset_id, tool)') }} else '' end
        {%- if target.type == 'databricks' %}, coalesce(md5({{ cost_attribution.ca_written_relation() }}), ''){% endif %}
    )
{%- endmacro %}


{# What a query wrote, if it names its node only as Databricks' automatic tags do. dbt's staging tables count as their target. #}
{% macro ca_written_relation() -%}
    {%- if target.type == 'databricks' -%}
        case when node_name is not null and coalesce(node_id, node_hash) is null then split_part(target_relation, '__dbt_', 1) end
    {%- else -%}
        {{ cost_attribution.ca_null_as('text') }}
    {%- endif -%}
{%- endmacro %}


{% macro ca_tagged_workload_key() -%}
    {%- set tags = cost_attribution.ca_listed_tags() -%}
    {%- if tags | select('in', cost_attribution.ca_job_keys()) | list -%}
        concat(workload_key, {{ cost_attribution.ca_key_of(tags.values() | list) }})
    {%- elif tags -%}
        case when tags is null then workload_key else concat(workload_key, {{ cost_attribution.ca_key_of(tags.values() | list) }}) end
    {%- else -%}
        workload_key
    {%- endif -%}
{%- endmacro %}


{# The part of a workload's key that no setting changes. #}
{% macro ca_stored_workload_key(workload_key) -%}
    left({{ workload_key }}, 32)
{%- endmacro %}


{# The workload of a direct charge, or of an item of one. #}
{% macro ca_direct_workload_key() -%}
    {%- set tags = cost_attribution.ca_parse_object('tags') -%}
    {%- set hierarchy, listed = [], ["''"] -%}
    {%- for key in cost_attribution.ca_vendor_tag_keys() -%}
        {%- do (hierarchy if key in cost_attribution.ca_hierarchy_keys() else listed).append(cost_attribution.ca_object_text(tags, key)) -%}
    {%- endfor -%}
    concat(
        {{ cost_attribution.ca_key_of(['service', 'coalesce(item_name, resource_name)', 'node_relation'] + hierarchy) }},
        case when tags is null then '' else {{ cost_attribution.ca_key_of(listed) }} end,
        case when coalesce(user_name, workspace_id) is null then '' else {{ cost_attribution.ca_key_of(['user_name', 'workspace_id']) }} end
    )
{%- endmacro %}


{# The keys that the archive keeps of a vendor's tags. #}
{% macro ca_vendor_tag_keys() %}
    {% do return((cost_attribution.ca_hierarchy_keys() + cost_attribution.ca_listed_tag_keys()) | sort | list) %}
{% endmacro %}


{# The JSON that the archive keeps of a vendor's tags, given as a parsed object, or null. #}
{% macro ca_kept_vendor_tags(object) %}
    {% set values = {} %}
    {% for key in cost_attribution.ca_vendor_tag_keys() %}
        {% do values.update({key: cost_attribution.ca_object_text_in_any_case(object, key)}) %}
    {% endfor %}
    {% do return('nullif(' ~ cost_attribution.ca_object_of(values) ~ ", '{}')") %}
{% endmacro %}


{# Stops before owners are worked out for more workloads than a night can handle. #}
{% macro ca_check_workload_count(workloads) %}
    {% set most = 5000000 %}
    {% set count = (cost_attribution.ca_fetch_rows('select count(*) as workloads from ' ~ workloads) | first).workloads | int if cost_attribution.ca_is_writing() else 0 %}
    {% if count > most %}
        {% do exceptions.raise_compiler_error(
            'History has ' ~ count ~ ' kinds of query, and the most is ' ~ most ~ '. It is archived, but the marts were not rebuilt. '
            ~ 'Remove any tag that is new on every run from cost_attribution_tag_columns and cost_attribution_rules.'
        ) %}
    {% endif %}
{% endmacro %}
