-- One row per dbt node, also one that has since been deleted from the project.
{{ ca_build_as("table") }}

with
    nodes as (
        select
            *,
            {{ ca_parse_object("own_tags") }} as own_object,
            {{ ca_parse_object("inherited_tags") }} as inherited_object
        from {{ ref("cost_attribution__archive_nodes") }}
    ),

    spellings as (select * from {{ ref("int_cost_attribution__spellings") }}),

    tagged as (
        select
            *
            {% for key in ca_hierarchy_keys() + ca_tag_columns() | list %}
                ,
                coalesce(
                    {{ ca_object_text("own_object", key) }},
                    {{ ca_object_text("inherited_object", key) }}
                    {{ ", root_project" if key == "project_name" }}
                    {{ ", " ~ ca_text_literal(ca_setting("default_team")) if key == "team" }}
                )
                as {{ "tagged_" ~ key if key in ("team", "cost_center") else ca_owner_keys()[loop.index0] }}
            {% endfor %}
        from nodes
    ),

    spelled as (
        select tagged.*, teams.spelling as team, cost_centers.spelling as cost_center
        from tagged
        left join
            spellings as teams
            on teams.tag_key = 'team'
            and {{ ca_name_key("tagged_team") }} = teams.name_key
        left join
            spellings as cost_centers
            on cost_centers.tag_key = 'cost_center'
            and {{ ca_name_key("tagged_cost_center") }} = cost_centers.name_key
    )

select
    node_id,
    node_name,
    resource_type,
    package_name,
    path,
    materialization,
    parent_id,
    {{ ca_owner_columns("spelled") }},
    dbt_tags,
    relation_name,
    relation_url,
    relation_url_problem,
    is_current
from spelled
