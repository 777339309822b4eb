-- One row per node, day and relation through which a consumer read it: its own, or a view above it.
{{ ca_build_as("view") }}

with
    links as (select * from {{ ref("int_cost_attribution__node_links") }}),

    nodes as (select node_id, relation_key from {{ ref("cost_attribution__archive_nodes") }}),

    beneath as (select node_id, views_above from links where views_above is not null),

    listed as ({{ ca_with_each_item("beneath", "views_above", "view_number") }}),

    routes as (
        select node_id, relation_key, true as is_own
        from nodes

        union all

        select listed.node_id, nodes.relation_key, false
        from listed
        inner join links on listed.view_number = links.node_number
        inner join nodes on links.node_id = nodes.node_id
    )

select
    routes.node_id,
    reads.usage_date,
    case when routes.is_own then reads.consumer_reads else 0 end as own_reads,
    reads.direct_reads,
    reads.last_read_at,
    reads.tools,
    reads.read_slots
from routes
inner join
    {{ ref("cost_attribution__archive_reads") }} as reads
    on routes.relation_key = reads.relation_key
where reads.consumer_reads > 0
