-- One row per workload and period in which it belongs to one node, with its tags as they were first
-- spelled.
{{ ca_build_as("table") }}
{% set keys = ca_hierarchy_keys() + ca_listed_tag_keys() %}

with
    workloads as (
        select *, {{ ca_parse_object("tags") }} as tags_object
        from {{ ref("int_cost_attribution__workloads") }}
    ),

    node_references as (select * from {{ ref("int_cost_attribution__node_references") }}),

    node_tags as (
        select {{ ca_parse_object("own_tags") }} as own_object
        from {{ ref("cost_attribution__archive_nodes") }}
        where own_tags is not null
    ),

    workload_keys as ({{ ca_with_each_number("workloads", 1, keys | length, "key_number") }}),

    node_keys as ({{ ca_with_each_number("node_tags", 1, keys | length, "key_number") }}),

    workload_values as (
        select
            workload_key,
            key_number,
            case
                key_number
                {% for key in keys %}
                    when {{ loop.index }}
                    then
                        {{ key if key in ca_hierarchy_keys() else ca_object_text("tags_object", key) }}
                {% endfor %}
            end as spelling
        from workload_keys
    ),

    spelled as (
        select spelling
        from workload_values
        union distinct
        select
            case
                key_number
                {% for key in keys %}
                    when {{ loop.index }} then {{ ca_object_text("own_object", key) }}
                {% endfor %}
            end
        from node_keys
    ),

    -- A value that a channel had to change ends in the hash of the original.
    spellings as (
        select {{ ca_short_hash_of("spelling") }} as spelling_hash, min(spelling) as spelling
        from spelled
        where spelling is not null
        group by 1
    ),

    respelled as (
        select
            workload_values.workload_key
            {% for key in keys %}
                ,
                max(
                    case
                        when workload_values.key_number = {{ loop.index }}
                        then coalesce(spellings.spelling, workload_values.spelling)
                    end
                ) as value_{{ loop.index }}
            {% endfor %}
        from workload_values
        left join
            spellings on {{ ca_hash_suffix("workload_values.spelling") }} = spellings.spelling_hash
        group by workload_values.workload_key
    ),

    named as (select * from {{ ref("int_cost_attribution__workload_references") }}),

    all_periods as (
        select named.workload_key, relations.node_id, relations.first_day, relations.last_day
        from named
        inner join
            {{ ref("int_cost_attribution__relation_periods") }} as relations
            on named.relation_reference = relations.reference
        where named.reference is null
        union all
        select workload_key, node_id, first_day, last_day
        from {{ ref("int_cost_attribution__bare_name_periods") }}
    ),

    -- Where a date decides the node, each further period counts as a workload of its own.
    periods as (
        select
            all_periods.*,
            row_number() over (
                partition by all_periods.workload_key order by all_periods.first_day
            ) as period_number
        from all_periods
        inner join named on all_periods.workload_key = named.workload_key
        where
            all_periods.last_day >= {{ ca_date_number("named.first_date") }}
            and all_periods.first_day <= {{ ca_date_number("named.last_date") }}
    )

select
    case
        when periods.period_number > 1
        then concat(named.workload_key, '-', {{ ca_as_type("periods.period_number", "text") }})
        else named.workload_key
    end as workload_key,
    named.workload_key as whole_workload_key,
    {{ ca_numbered_date("coalesce(periods.first_day, " ~ ca_all_time()["first"] ~ ")") }}
    as node_first_date,
    {{ ca_numbered_date("coalesce(periods.last_day, " ~ ca_all_time()["last"] ~ ")") }}
    as node_last_date,
    named.tool,
    named.asset_id,
    named.service,
    named.first_date,
    named.last_date,
    named.last_started_at,
    case
        when named.reference is not null or periods.node_id is not null
        then 'dbt_node'
        when named.tool = 'dbt'
        then 'dbt_overhead'
        when named.is_query
        then 'other_query'
        else 'unattributed'
    end as category,
    coalesce(
        case when periods.workload_key is null then by_tags.node_id else periods.node_id end,
        case
            when named.reference is null
            then null
            when
                named.node_id like '%.%'
                or named.node_hash is null
                or {{ ca_hash_suffix("named.node_id") }} is not null
            then named.node_id
            -- Two unknown nodes can share a label, but not a hash.
            else concat(coalesce(named.node_id, named.node_name, ''), '--', named.node_hash)
        end
    ) as node_id,
    named.node_name,
    parents.node_id as parent_id,
    named.materialization,
    named.resource_id,
    named.resource_name,
    named.user_name,
    named.role_name,
    {% set tags = {} %}
    {% for key in keys %}
        {% if key in ca_hierarchy_keys() %}
            respelled.value_{{ loop.index }} as {{ key }}, named.{{ key }}_level,
        {% else %} {% do tags.update({key: "respelled.value_" ~ loop.index}) %}
        {% endif %}
    {% endfor %}
    {{ ca_object_of(tags) if tags else ca_null_as("text") }} as tags
from named
inner join respelled on named.workload_key = respelled.workload_key
left join node_references as by_tags on named.reference = by_tags.reference
left join periods on named.workload_key = periods.workload_key
left join node_references as parents on concat('hash:', named.parent_hash) = parents.reference
