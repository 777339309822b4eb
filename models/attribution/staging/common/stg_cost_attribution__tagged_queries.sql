-- The queries, with their custom tags, and each key of the hierarchy as the node, the run and the
-- defaults give it.
{% set hierarchy = ca_hierarchy_keys() %}

with
    queries as (
        select
            *,
            {% for key in hierarchy %}
                {{ ca_object_text("dbt_object", key) }} as tagged_{{ key }},
            {% endfor %}
            {{ ca_object_text("dbt_object", "node_keys") }} as node_keys,
            {{ ca_object_text("dbt_object", "default_keys") }} as default_keys
        from {{ ref("stg_cost_attribution__parsed_queries") }}
    )

select
    *,
    {% for key in hierarchy %}
        case
            when not is_ours
            then {{ ca_object_text("meta_object", key) }}
            when node_keys like '%{{ key }}%'
            then tagged_{{ key }}
        end as node_{{ key }},
        case
            when not is_ours
            then {{ ca_object_text_in_any_case("native_object", key) }}
            when coalesce(default_keys, '') not like '%{{ key }}%'
            then tagged_{{ key }}
        end as run_{{ key }},
        {% if key in ("project_name", "env") %}
            coalesce(
                tagged_{{ key }},
                {{ ca_object_text("dbt_object", "default_" ~ key) }}
                {% if key == "env" %}, {{ ca_object_text("dbt_object", "target_name") }} {% endif %}
            )
        {% else %} {{ ca_null_as("text") }}
        {% endif %} as default_{{ key }},
    {% endfor %}
    {% set archived_tags = {} %}
    -- A tag that is not JSON goes by the key query_tag, unless a known tool wrote it.
    {% set plain_tag = "case when sender is null and left(native_tags, 1) != '{' then native_tags end" %}
    {% for key in ca_archived_tag_keys() %}
        {% set from_meta = ca_object_text("meta_object", ca_meta_key(key)) %}
        {% set from_tags = plain_tag if key == "query_tag" else ca_object_text_in_any_case("native_object", key) %}
        {% do archived_tags.update({key: "coalesce(" ~ from_meta ~ ", " ~ from_tags ~ ")"}) %}
    {% endfor %}
    case
        when is_ours
        then {{ ca_object_without("dbt_object", ca_reserved_keys() + hierarchy + ca_job_keys()) }}
        else {{ ca_object_of(archived_tags) }}
    end as all_tags
from queries
