-- One JSON document per node of dbt's graph. The hook inserts them in batches.
{{ ca_build_as("table") }}
{{ config(post_hook="{{ ca_insert_documents(ca_graph_documents() if ca_is_writing() else []) }}") }}
{% do ca_check_settings() %}

{{ ca_no_documents() }}
