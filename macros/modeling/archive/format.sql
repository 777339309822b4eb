{# A change to what a stored column means, or a new column, needs a new format and a migration. #}
{% macro ca_archive_format() %}
    {% do return(2) %}
{% endmacro %}


{% macro ca_archive_tables() %}
    {% do return({
        'cost_attribution__archive_days': cost_attribution.ca_days_table,
        'cost_attribution__archive_queries': cost_attribution.ca_queries_table,
        'cost_attribution__archive_charges': cost_attribution.ca_charges_table,
        'cost_attribution__archive_nodes': cost_attribution.ca_nodes_table,
    }) %}
{% endmacro %}


{#
    How an archive table is stored: {'key', 'columns': {name: type}}. A row replaces the stored one
    with its key, if the table's `update_if` holds between `kept` and `changes`.
#}
{% macro ca_archive_table(name) %}
    {% do return(cost_attribution.ca_archive_tables()[name]()) %}
{% endmacro %}


{% macro ca_days_table() %}
    {% do return({'key': ['usage_date'], 'columns': {
        'usage_date': 'date', 'row_count': 'bigint', 'checksum': 'bigint', 'earliest_started_at': 'timestamp',
        'latest_ended_at': 'timestamp', 'settles_at': 'timestamp', 'checked_at': 'timestamp', 'start_date': 'date',
        'reading': 'text', 'archive_format': 'bigint', 'revision': 'bigint',
        'is_read': 'boolean', 'first_started_at': 'timestamp', 'account': 'text',
    }}) %}
{% endmacro %}


{% macro ca_queries_table() %}
    {% set columns = {
        'usage_date': 'date', 'started_at': 'timestamp', 'ended_at': 'timestamp', 'occupies_resource': 'boolean',
        'is_full_refresh': 'boolean', 'compute_work': 'work',
    } %}
    {% do columns.update(cost_attribution.ca_each_key_as([
        'queued_ms', 'execution_ms', 'rows_written', 'services_work', 'acceleration_work', 'metered_nanos', 'revision',
    ], 'bigint')) %}
    {% do columns.update(cost_attribution.ca_each_key_as(cost_attribution.ca_workload_columns() + [
        'query_scope', 'query_id', 'status', 'error_code', 'statement_type', 'target_relation', 'metered_basis', 'metered_sku',
        'metered_unit', 'tags', 'invocation_id', 'selector', 'git_sha', 'run_url', 'command', 'job', 'triggered_by',
        'code_hash', 'workload_key',
    ], 'text')) %}

    {# A statement is put together from several feeds and from its parent, and any of them can expire first. #}
    {% set knows_as_much %}
        changes.ended_at != kept.ended_at or (
            (coalesce(changes.tool, changes.node_relation) is not null or coalesce(kept.tool, kept.node_relation) is null)
            and (changes.team is not null or kept.team is null or changes.tool = 'dbt')
            and not coalesce(kept.node_id like '%.%' and changes.node_id not like '%.%', false)
            {%- for column in ['compute_work', 'services_work', 'acceleration_work', 'metered_nanos', 'rows_written'] %}
            and (changes.{{ column }} is not null or kept.{{ column }} is null)
            {%- endfor %}
        )
    {% endset %}
    {% do return({'key': ['usage_date', 'query_scope', 'query_id'], 'columns': columns, 'update_if': knows_as_much}) %}
{% endmacro %}


{% macro ca_charges_table() %}
    {% do return({'key': ['usage_date', 'charge_key'], 'columns': cost_attribution.ca_merged(
        cost_attribution.ca_merged(cost_attribution.ca_charge_grain(), cost_attribution.ca_charge_figures()),
        {
            'usage_date': 'date', 'charge_key': 'text', 'quantity_nanos': 'bigint', 'busy_nanos': 'bigint',
            'superseded_nanos': 'bigint', 'superseded_at': 'timestamp', 'revision': 'bigint',
        },
    )}) %}
{% endmacro %}


{% macro ca_charge_grain() %}
    {% do return({'usage_hour': 'timestamp', 'resource_id': 'text', 'service': 'text', 'sku': 'text', 'unit': 'text'}) %}
{% endmacro %}


{# What a charge takes from other tables, which can expire before the bill does. #}
{% macro ca_charge_figures() %}
    {% do return({
        'resource_name': 'text', 'node_relation': 'text', 'running_ms': 'bigint', 'capacity_work': 'bigint',
        'has_unseen_queries': 'boolean', 'list_price': 'price', 'list_currency': 'text', 'is_price_carried': 'boolean',
    }) %}
{% endmacro %}


{% macro ca_nodes_table() %}
    {% do return({'key': ['node_id'], 'columns': cost_attribution.ca_merged(
        cost_attribution.ca_each_key_as(cost_attribution.ca_node_fields() + ['superseded_tags', 'tags_when_deleted'], 'text'),
        {'is_current': 'boolean', 'returned_at': 'timestamp', 'seen_at': 'timestamp'},
    )}) %}
{% endmacro %}


{# What is archived of a node in dbt's graph. #}
{% macro ca_node_fields() %}
    {% do return([
        'node_id', 'node_name', 'resource_type', 'package_name', 'root_project', 'path', 'materialization', 'parent_id',
        'depends_on', 'dbt_tags', 'relation_name', 'relation_key', 'relation_url', 'relation_url_problem', 'own_tags',
        'inherited_tags',
    ]) %}
{% endmacro %}
