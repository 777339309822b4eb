-- One row per workload, with the first rule without dates that it matches and all those with dates.
{{ ca_build_as("table") }}
{% set rules = ca_setting("rules") %}

with
    tagged as (
        select *
        from {{ ref("int_cost_attribution__tagged_owners") }} {{ "where 1 = 0" if not rules }}
    ),

    -- Some warehouses name a resource only in the bill.
    resources as (
        select
            resource_id,
            resource_name,
            max(workspace_id) as workspace_id,
            row_number() over (
                partition by resource_id order by max(usage_hour) desc, resource_name
            ) as recency
        from {{ ref("cost_attribution__archive_charges") }}
        where quantity_nanos != 0
        group by resource_id, resource_name
    ),

    -- A test matches whatever its parent matches.
    subjects as (
        select workload_key, node_id, path, coalesce(dbt_tags, '') as dbt_tags
        from tagged
        union all
        select tagged.workload_key, tagged.parent_id, parents.path, coalesce(parents.dbt_tags, '')
        from tagged
        left join
            {{ ref("cost_attribution__archive_nodes") }} as parents
            on tagged.parent_id = parents.node_id
        where tagged.parent_id is not null
    ),

    subject_tags as ({{ ca_with_each_item("subjects", "dbt_tags", "dbt_tag") }}),

    candidates as (
        select
            tagged.workload_key,
            lower(subject_tags.node_id) as node_id,
            lower(subject_tags.path) as path,
            lower(nullif(subject_tags.dbt_tag, '')) as dbt_tag,
            {% for column in ["team", "cost_center", "user_name", "role_name", "tool", "asset_id", "service"] %}
                lower(tagged.{{ column }}) as {{ column }},
            {% endfor %}
            lower({{ ca_own_id("tagged.asset_id") }}) as own_id,
            lower(coalesce(tagged.project_name, tagged.default_project_name)) as project_name,
            lower(coalesce(tagged.env, tagged.default_env)) as env,
            lower(coalesce(tagged.resource_name, resources.resource_name)) as resource_name,
            coalesce(workloads.workspace_id, resources.workspace_id) as workspace_id,
            {{ ca_parse_object("tagged.tags") }} as tags_object
        from tagged
        inner join subject_tags on tagged.workload_key = subject_tags.workload_key
        inner join
            {{ ref("int_cost_attribution__workloads") }} as workloads
            on tagged.workload_key = workloads.workload_key
        left join resources on tagged.resource_id = resources.resource_id and resources.recency = 1
    ),

    matches as (
        select
            workload_key,
            {{ ca_first_undated_rule(rules) }} as undated_rule,
            {{ ca_matching_dated_rules(rules) }} as dated_rules
        from candidates
    )

select
    workload_key,
    min(undated_rule) as undated_rule,
    {{ ca_joined_texts("dated_rules") }} as dated_rules
from matches
group by workload_key
