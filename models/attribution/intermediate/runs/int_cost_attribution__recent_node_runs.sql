-- One row per recent invocation and node, from which `cost-attribution plan` takes its prices.
{{ ca_build_as("view") }} {{ ca_node_totals(ca_recent_period()) }}
