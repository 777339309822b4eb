-- One row per workload, with the owner that tags and the project give it, and what rules match on.
{{ ca_build_as("table") }}

with
    identities as (
        select *, {{ ca_parse_object("tags") }} as tags_object
        from {{ ref("int_cost_attribution__identities") }}
    ),

    nodes as (
        select
            *,
            {{ ca_parse_object("own_tags") }} as own_object,
            {{ ca_parse_object("inherited_tags") }} as inherited_object
        from {{ ref("cost_attribution__archive_nodes") }}
    ),

    -- What another project's node last said of itself, for the tests on it.
    last_tagged as (
        select
            identities.*,
            row_number() over (
                partition by identities.node_id
                order by identities.last_started_at desc, identities.workload_key
            ) as recency
        from identities
        where
            identities.node_id is not null
            and 'node' in (
                {% for key in ca_hierarchy_keys() %}
                    identities.{{ key }}_level{{ "," if not loop.last }}
                {% endfor %}
            )
    ),

    candidates as (
        select
            identities.workload_key,
            identities.whole_workload_key,
            identities.node_first_date,
            identities.node_last_date,
            identities.category,
            identities.tool,
            identities.asset_id,
            identities.service,
            identities.first_date,
            identities.last_date,
            identities.node_id,
            nodes.path,
            nodes.dbt_tags,
            coalesce(identities.parent_id, nodes.parent_id) as parent_id,
            identities.resource_id,
            identities.resource_name,
            identities.user_name,
            identities.role_name,
            coalesce(
                nodes.node_name,
                identities.node_name,
                nullif({{ ca_text_part("identities.node_id", "'.'", 3) }}, ''),
                identities.node_id
            ) as node_name,
            coalesce(identities.materialization, nodes.materialization) as materialization,
            {% for key in ca_hierarchy_keys() %}
                {% if key == "cost_center" %}
                    -- A node that sets only its team still sends its folder's cost center.
                    case
                        when
                            identities.cost_center = nodes.other_teams_cost_center
                            and {{ ca_name_key("identities.team") }}
                            = {{ ca_name_key(ca_object_text("nodes.own_object", "team")) }}
                        then null
                        else identities.cost_center
                    end as tagged_cost_center,
                {% else %} identities.{{ key }} as tagged_{{ key }},
                {% endif %}
                identities.{{ key }}_level,
                {{ ca_object_text("nodes.own_object", key) }} as node_{{ key }},
                coalesce(
                    {{ ca_object_text("nodes.inherited_object", key) }},
                    {{ ca_object_text("parents.own_object", key) }},
                    case
                        when parents.node_id is null and last_tagged.{{ key }}_level = 'node'
                        then last_tagged.{{ key }}
                    end
                ) as parent_{{ key }},
            {% endfor %}
            {% set tags = {} %}
            {% for key in ca_listed_tag_keys() %}
                {% do tags.update({key: "coalesce(" ~ [
                    ca_object_text("identities.tags_object", key),
                    ca_object_text("nodes.own_object", key),
                    ca_object_text("nodes.inherited_object", key),
                ] | join(", ") ~ ")"}) %}
            {% endfor %}
            {{ ca_object_of(tags) if tags else ca_null_as("text") }} as tags,
            nodes.node_id is not null as is_known_node,
            -- dbt's own comment has no project, but a node's id names its package.
            coalesce(
                nodes.root_project, nullif({{ ca_text_part("identities.node_id", "'.'", 2) }}, '')
            ) as implied_project
        from identities
        {% for alias, node_id in [("nodes", "node_id"), ("parents", "parent_id")] %}
            left join
                nodes as {{ alias }}
                on identities.{{ node_id }} = {{ alias }}.node_id
                -- Two projects can install the same package, and each configures its own copy.
                and (
                    {{ alias }}.package_name = {{ alias }}.root_project
                    or coalesce(identities.project_name_level, '') != 'default'
                    or identities.project_name = {{ alias }}.root_project
                )
        {% endfor %}
        left join
            last_tagged
            on coalesce(identities.parent_id, nodes.parent_id) = last_tagged.node_id
            and last_tagged.recency = 1
    ),

    {% set sources = [
        "case when KEY_level = 'node' then tagged_KEY end", "node_KEY", "parent_KEY", "case when KEY_level = 'run' then tagged_KEY end",
    ] %}
    teams as (
        select *, coalesce({{ sources | join(", ") | replace("KEY", "team") }}) as team
        from candidates
    )

select
    workload_key,
    whole_workload_key,
    node_first_date,
    node_last_date,
    category,
    tool,
    asset_id,
    service,
    first_date,
    last_date,
    is_known_node,
    node_id,
    node_name,
    materialization,
    path,
    dbt_tags,
    parent_id,
    resource_id,
    resource_name,
    user_name,
    role_name,
    tags,
    team,
    coalesce(
        {% for source in sources %}
            {{ ca_cost_center_if_for("team", source | replace("KEY", "cost_center"), source | replace("KEY", "team")) }}
            {{ "," if not loop.last }}
        {% endfor %}
    ) as cost_center,
    {% for key in ["project_name", "env"] %}
        coalesce({{ sources | join(", ") | replace("KEY", key) }}) as {{ key }},
    {% endfor %}
    coalesce(tagged_project_name, implied_project) as default_project_name,
    tagged_env as default_env,
    case
        when team_level = 'node'
        then 'node_tag'
        when node_team is not null
        then 'current_node'
        when parent_team is not null
        then 'parent_node'
        when tagged_team is null
        then 'unowned'
        when tool = 'dbt'
        then 'run_tag'
        else 'query_tag'
    end as owner_source
from teams
