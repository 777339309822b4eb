-- One row per dbt node, also one that has since been deleted from the project.
{{ ca_build_as("table") }}

with
    spellings as (select * from {{ ref("int_cost_attribution__spellings") }}),

    nodes as (
        select
            *,
            {{ ca_parse_object("own_tags") }} as own_object,
            {{ ca_parse_object("inherited_tags") }} as inherited_object
        from {{ ref("cost_attribution__archive_nodes") }}
    ),

    exposure_links as (
        select node_id, concat(',', linked_id) as listed_id
        from {{ ref("int_cost_attribution__node_links") }}
        where link = 'exposure'
    ),

    exposures as (
        select node_id as serving_id, substr({{ ca_joined_texts("listed_id") }}, 2) as exposures
        from exposure_links
        group by node_id
    ),

    -- Where the warehouse also names the tables beneath a view, a table's own count has every read.
    read_days as (
        select
            node_id,
            usage_date,
            greatest(sum(own_reads), sum(direct_reads)) as read_count,
            max(last_read_at) as last_read_at
        from {{ ref("int_cost_attribution__node_reads") }}
        group by node_id, usage_date
    ),

    reads as (
        select
            node_id as read_id,
            max(last_read_at) as last_read_at,
            cast(
                sum(case when {{ ca_in_30_days_to_now() }} then read_count else 0 end) as bigint
            ) as read_count
        from read_days
        group by node_id
    ),

    seen as (select * from {{ ref("int_cost_attribution__days_of_reads") }}),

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
    group_name,
    {{ ca_owner_columns("spelled") }},
    dbt_tags,
    relation_name,
    relation_url,
    relation_url_problem,
    is_current,
    depends_on as parents,
    exposures.exposures,
    reads.last_read_at,
    coalesce(
        nullif(reads.read_count, 0),
        case
            when
                seen.seen_days > 0 and relation_key is not null
                {% if ca_warehouse_facts().names_no_views %}
                    and materialization != 'view'
                {% endif %}
            then 0
        end
    ) as reads_last_30_days
from spelled
left join exposures on node_id = serving_id
left join reads on node_id = read_id
cross join seen
