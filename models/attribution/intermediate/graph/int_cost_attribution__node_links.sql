-- One row per node of today's project but the tests. ca_node_link_documents() describes the
-- columns.
{{ ca_build_as("table") }}

{{ ca_document_fields(ref("int_cost_attribution__link_documents"), ca_node_link_fields()) }}
