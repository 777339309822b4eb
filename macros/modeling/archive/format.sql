{# A change to what a stored column means, or a new column, needs a new format and a migration. #}
{% macro ca_archive_format() %}
    {% do return(3) %}
{% endmacro %}


{% macro ca_archive_tables() %}
    {% do return({
        'cost_attribution__archive_days': cost_attribution.ca_days_table,
        'cost_attribution__archive_queries': cost_attribution.ca_queries_table,
        'cost_attribution__archive_charges': cost_attribution.ca_charges_table,
        'cost_attribution__archive_items': cost_attribution.ca_items_table,
        'cost_attribution__archive_nodes': cost_attribution.ca_nodes_table,
        'cost_attribution__archive_relations': cost_attribution.ca_relations_table,
        'cost_attribution__archive_reads': cost_attribution.ca_reads_table,
        'cost_attribution__archive_advice': cost_attribution.ca_advice_table,
        'cost_attribution__archive_alerts': cost_attribution.ca_alerts_table,
        'cost_attribution__archive_closed_usage': cost_attribution.ca_closed_usage_table,
        'cost_attribution__archive_closed_lines': cost_attribution.ca_closed_lines_table,
        'cost_attribution__archive_closed_settings': cost_attribution.ca_closed_settings_table,
        'cost_attribution__archive_closings': cost_attribution.ca_closings_table,
    }) %}
{% endmacro %}


{#
    How an archive table is stored: {'key', 'columns': {name: type}}. A row replaces the stored
   one with its key, if the table's `update_if` holds between `kept` and `changes`. In a table that
   `is_append_only`, it never does. `updates` has the SQL for a column that is not simply replaced. #}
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
        'bytes_scanned', 'bytes_spilled',
    ], 'bigint')) %}
    {% do columns.update(cost_attribution.ca_each_key_as(cost_attribution.ca_workload_columns() + [
        'query_scope', 'query_id', 'status', 'error_code', 'statement_type', 'target_relation', 'metered_basis', 'metered_sku',
        'metered_unit', 'tags', 'invocation_id', 'selector', 'git_sha', 'run_url', 'command', 'job', 'triggered_by', 'pull_request',
        'code_hash', 'workload_key', 'workspace_id', 'warehouse_size', 'warehouse_type',
        'asset_id', 'pattern_id', 'read_relations',
    ], 'text')) %}

    {# A statement is put together from several feeds and from its parent, and any of them can expire first. #}
    {% set knows_as_much %}
        changes.ended_at != kept.ended_at or (
            (coalesce(changes.tool, changes.node_relation) is not null or coalesce(kept.tool, kept.node_relation) is null)
            and (changes.team is not null or kept.team is null or changes.tool = 'dbt')
            and not coalesce(kept.node_id like '%.%' and changes.node_id not like '%.%', false)
            {%- for column in ['compute_work', 'services_work', 'acceleration_work', 'metered_nanos', 'rows_written', 'bytes_scanned', 'target_relation', 'warehouse_size'] %}
            and (changes.{{ column }} is not null or kept.{{ column }} is null)
            {%- endfor %}
        )
    {% endset %}

    {# A tool that a later release recognizes leaves a query in the workload under which its month was closed. #}
    {% set without_tool = [] %}
    {% for column in cost_attribution.ca_workload_columns() %}
        {% do without_tool.append("''" if column == 'tool' else 'changes.' ~ column) %}
    {% endfor %}
    {% do return({'key': ['usage_date', 'query_scope', 'query_id'], 'columns': columns, 'update_if': knows_as_much, 'updates': {
        'workload_key': "case when changes.tool != 'dbt' and kept.workload_key = " ~ cost_attribution.ca_key_of(without_tool)
            ~ ' then kept.workload_key else changes.workload_key end',
        'asset_id': 'coalesce(changes.asset_id, case when changes.tool = kept.tool then kept.asset_id end)',
        'pattern_id': "coalesce(changes.pattern_id, case when coalesce(changes.tool, '') != 'dbt' then kept.pattern_id end)",
    }}) %}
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


{# `tags` are the listed ones of the vendor's own tags on a direct charge, as JSON. #}
{% macro ca_charge_grain() %}
    {% do return({'usage_hour': 'timestamp', 'resource_id': 'text', 'service': 'text', 'sku': 'text', 'unit': 'text', 'tags': 'text', 'user_name': 'text'}) %}
{% endmacro %}


{# What a charge takes from other tables, which can expire before the bill does. #}
{% macro ca_charge_figures() %}
    {% do return({
        'resource_name': 'text', 'node_relation': 'text', 'running_ms': 'bigint', 'capacity_work': 'bigint',
        'has_unseen_queries': 'boolean', 'list_price': 'price', 'list_currency': 'text', 'is_price_carried': 'boolean',
        'workspace_id': 'text', 'resource_tags': 'text', 'autoscaled_nanos': 'bigint', 'is_approximate': 'boolean', 'offset_ms': 'bigint',
    }) %}
{% endmacro %}


{% macro ca_items_table() %}
    {% do return({'key': ['usage_date', 'item_key'], 'columns': cost_attribution.ca_merged(
        cost_attribution.ca_item_columns(), {'usage_date': 'date', 'item_key': 'text', 'superseded_nanos': 'bigint', 'revision': 'bigint'},
    )}) %}
{% endmacro %}


{# How a warehouse itemizes a direct charge: by table, task, pipe or query. An item that `is_weight`
   gives only its proportion of the day's charge. #}
{% macro ca_item_columns() %}
    {% do return({
        'usage_hour': 'timestamp',
        'service': 'text',
        'resource_id': 'text',
        'item_name': 'text',
        'node_relation': 'text',
        'query_id': 'text',
        'is_weight': 'boolean',
        'quantity_nanos': 'bigint',
        'tags': 'text',
    }) %}
{% endmacro %}


{# The lists have a comma before each value. `read_slots` number the day's ten-minute periods. #}
{% macro ca_reads_table() %}
    {% do return({'key': ['usage_date', 'relation_key', 'reader_key'], 'update_if': 'changes.day_query_count >= kept.day_query_count', 'columns': {
        'usage_date': 'date',
        'relation_key': 'text',
        'reader_key': 'text',
        'user_name': 'text',
        'role_name': 'text',
        'query_count': 'bigint',
        'day_query_count': 'bigint',
        'consumer_reads': 'bigint',
        'direct_reads': 'bigint',
        'last_read_at': 'timestamp',
        'tools': 'text',
        'read_slots': 'text',
        'reading_models': 'text',
        'revision': 'bigint',
    }}) %}
{% endmacro %}


{% macro ca_advice_table() %}
    {% do return({'key': ['action_key'], 'columns': cost_attribution.ca_merged(
        cost_attribution.ca_each_key_as(['action_key', 'kind', 'method', 'node_id', 'job', 'resource_name', 'asset_id', 'pattern_id', 'team', 'member_ids'], 'text'),
        {
            'predicted_saving': 'double', 'bill_share': 'double', 'is_upper_bound': 'boolean', 'includes_other_teams': 'boolean', 'since_ms': 'bigint',
            'suspend_minutes': 'bigint', 'first_listed_on': 'date', 'delisted_on': 'date', 'acted_on': 'date',
        },
    )}) %}
{% endmacro %}


{% macro ca_alerts_table() %}
    {% do return({'key': ['alert_key'], 'is_append_only': true, 'columns': {'alert_key': 'text', 'kind': 'text', 'first_known_at': 'timestamp'}}) %}
{% endmacro %}


{% macro ca_nodes_table() %}
    {% do return({'key': ['node_id'], 'columns': cost_attribution.ca_merged(
        cost_attribution.ca_each_key_as(cost_attribution.ca_node_fields() + ['superseded_tags', 'tags_when_deleted'], 'text'),
        {'is_current': 'boolean', 'returned_at': 'timestamp', 'seen_at': 'timestamp', 'moved_at': 'timestamp'},
    )}) %}
{% endmacro %}


{% macro ca_relations_table() %}
    {% do return({'key': ['node_id', 'relation_key'], 'columns': {
        'node_id': 'text', 'relation_key': 'text', 'relation_name': 'text', 'first_seen_at': 'timestamp', 'last_seen_at': 'timestamp',
    }}) %}
{% endmacro %}


{# What is archived of a node in dbt's graph. #}
{% macro ca_node_fields() %}
    {% do return([
        'node_id', 'node_name', 'resource_type', 'package_name', 'root_project', 'path', 'materialization', 'parent_id',
        'depends_on', 'dbt_tags', 'relation_name', 'relation_key', 'relation_url', 'relation_url_problem', 'own_tags',
        'inherited_tags', 'group_name', 'other_teams_cost_center', 'incremental_strategy', 'label', 'owner_hash', 'asset_references',
    ]) %}
{% endmacro %}


{# The four tables of closed months. A row of the first three counts only once `closings` has its
   closing_id, so a run that dies between them has closed nothing. #}
{% macro ca_closed_usage_table() %}
    {% do return({'key': ['usage_date', 'row_key'], 'is_append_only': true, 'columns': cost_attribution.ca_merged(cost_attribution.ca_billed_usage_columns(), {
        'closing_id': 'bigint',
        'workload_key': 'text',
        'listed_tags': 'text',
        'asset_id': 'text',
        'remainder': 'text',
        'owner_first_date': 'date',
        'owner_last_date': 'date',
        'is_correction': 'boolean',
        'row_key': 'text',
        'revision': 'bigint',
    })}) %}
{% endmacro %}


{% macro ca_closed_lines_table() %}
    {% do return({'key': ['line_key'], 'is_append_only': true, 'columns': cost_attribution.ca_merged(
        cost_attribution.ca_statement_line_columns(), {'closing_id': 'bigint', 'line_key': 'text'},
    )}) %}
{% endmacro %}


{% macro ca_closed_settings_table() %}
    {% do return({'key': ['row_key'], 'is_append_only': true, 'columns': cost_attribution.ca_merged(
        cost_attribution.ca_billing_setting_columns(), {'closing_id': 'bigint', 'statement_month': 'date', 'given_name': 'text', 'row_key': 'text'},
    )}) %}
{% endmacro %}


{% macro ca_closed_setting_key() %}
    {% do return(cost_attribution.ca_key_of(['closing_id', 'setting', cost_attribution.ca_date_number('usage_month'), 'name', 'priority', 'policy'])) %}
{% endmacro %}


{% macro ca_closings_table() %}
    {% do return({'key': ['closing_id', 'usage_month', 'event'], 'is_append_only': true, 'columns': {
        'closing_id': 'bigint', 'usage_month': 'date', 'event': 'text', 'closed_at': 'timestamp', 'ledger_cents': 'bigint',
        'reason': 'text', 'currency': 'text', 'is_unmeasured': 'boolean', 'days_covered': 'bigint', 'query_count': 'bigint', 'charge_count': 'bigint',
    }}) %}
{% endmacro %}


{% macro ca_billing_setting_columns() %}
    {% do return({
        'setting': 'text', 'usage_month': 'date', 'name': 'text', 'priority': 'bigint', 'cents': 'bigint', 'invoice_number': 'text',
        'policy': 'text', 'cost_center': 'text', 'weight': 'bigint',
    }) %}
{% endmacro %}


{# The owner columns of a priced row. `tags` has the tag columns, as JSON. #}
{% macro ca_billed_owner_columns() %}
    {% do return(['category', 'cost_type', 'tool', 'node_id', 'node_name', 'tags'] + cost_attribution.ca_hierarchy_keys()) %}
{% endmacro %}


{% macro ca_billed_usage_columns() %}
    {% do return(cost_attribution.ca_merged(
        {'usage_date': 'date', 'quantity_nanos': 'bigint', 'unit_price': 'price', 'list_price': 'price'},
        cost_attribution.ca_each_key_as(['resource_id', 'resource_name', 'item_name', 'service', 'sku', 'unit'] + cost_attribution.ca_billed_owner_columns(), 'text'),
    )) %}
{% endmacro %}


{% macro ca_statement_line_columns() %}
    {% do return(cost_attribution.ca_merged(
        {'statement_month': 'date', 'usage_month': 'date'},
        cost_attribution.ca_merged(cost_attribution.ca_each_key_as(cost_attribution.ca_line_grain() + ['reason', 'currency'], 'text'), {
            'direct_cents': 'bigint',
            'shared_cents': 'bigint',
            'total_cents': 'bigint',
            'days_covered': 'bigint',
            'has_unpriced_usage': 'boolean',
        }),
    )) %}
{% endmacro %}


{# What tells the lines of a month apart. `charge_type` is usage, invoice_entry or invoice_rest. #}
{% macro ca_line_grain() %}
    {% do return(['line_type', 'team', 'cost_center', 'charge_type', 'entry_name']) %}
{% endmacro %}
