-- One JSON document per node of dbt's graph. The hook inserts them in batches.
{{ ca_build_as("table") }}
{{ config(post_hook="{{ cost_attribution.ca_insert_graph_nodes() }}") }}
{% do ca_check_settings() %}

select {{ ca_null_as("text") }} as document
from (select 1 as one) as one_row
where 1 = 0
