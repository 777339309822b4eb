-- One JSON document per node, with what is upstream and downstream of it. The hook inserts them in
-- batches.
-- depends_on: {{ ref("cost_attribution__archive_reads") }}
-- depends_on: {{ ref("cost_attribution__archive_nodes") }}
-- depends_on: {{ ref("int_cost_attribution__priced_usage") }}
{{ ca_build_as("table") }}
{{ config(post_hook="{{ ca_insert_documents(ca_node_link_documents() if ca_is_writing() else []) }}") }}

{{ ca_no_documents() }}
