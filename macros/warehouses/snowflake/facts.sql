{% macro ca_snowflake_facts() %}
    {% set tables = {
        'query_history': {
            'role': 'governance_viewer',
            'describes_queries': true,
            'columns': [
                'query_id', 'query_text', 'query_tag', 'query_type', 'session_id', 'user_name', 'role_name',
                'warehouse_id', 'warehouse_name', 'warehouse_size', 'start_time', 'end_time', 'execution_time',
                'queued_provisioning_time', 'queued_repair_time', 'queued_overload_time', 'transaction_blocked_time',
                'execution_status', 'error_code', 'error_message', 'rows_inserted', 'rows_updated', 'rows_deleted',
                'credits_used_cloud_services',
            ],
        },
        'warehouse_metering_history': {
            'columns': [
                'warehouse_id', 'warehouse_name', 'start_time', 'credits_used_compute',
                'credits_used_cloud_services', 'credits_attributed_compute_queries',
            ],
        },
        'query_attribution_history': {
            'describes_queries': true,
            'columns': [
                'query_id', 'root_query_id', 'start_time', 'end_time',
                'credits_attributed_compute', 'credits_used_query_acceleration',
            ],
            'without': 'compute is shared by execution time, and query acceleration is unattributed',
        },
        'query_metering_history': {
            'describes_queries': true,
            'columns': ['query_id', 'root_query_id', 'query_start_time', 'query_end_time', 'credits_used_compute'],
            'without': 'adaptive warehouses are shared by execution time',
        },
        'metering_history': {
            'columns': ['service_type', 'entity_id', 'name', 'start_time', 'credits_used'],
            'without': 'query acceleration and the serverless services are left out',
        },
        'storage_usage': {
            'columns': ['usage_date', 'storage_bytes', 'stage_bytes', 'failsafe_bytes'],
            'without': 'storage is left out',
        },
        'storage_tiers': {
            'view': 'storage_usage',
            'columns': ['usage_date'] + cost_attribution.ca_snowflake_storage_tiers().values() | list,
            'without': 'hybrid, COOL and COLD storage are left out',
        },
        'storage_daily_history': {
            'schema': 'organization_usage',
            'role': 'organization_usage_viewer',
            'columns': ['usage_date', 'account_locator', 'service_type', 'credits'],
            'without': 'storage comes from STORAGE_USAGE, which is less close to the invoice',
        },
        'table_storage_metrics': {
            'columns': [
                'id', 'table_catalog', 'table_schema', 'table_name',
                'active_bytes', 'time_travel_bytes', 'failsafe_bytes', 'retained_for_clone_bytes',
            ],
            'without': 'storage is not split by table',
        },
        'tables': {
            'role': 'object_viewer',
            'columns': ['table_id', 'is_iceberg'],
            'without': 'Iceberg tables take a share of storage that Snowflake does not hold',
        },
        'pipes': {
            'role': 'object_viewer',
            'columns': ['pipe_id', 'pipe_catalog', 'pipe_schema', 'pipe_name'],
            'without': 'object tags give no pipe an owner',
        },
        'tag_references': {
            'role': 'governance_viewer',
            'columns': ['tag_name', 'tag_value', 'domain', 'object_database', 'object_schema', 'object_name', 'object_deleted'],
            'without': 'object tags give no table, task or pipe an owner',
        },
        'data_transfer_history': {
            'columns': ['start_time', 'source_cloud', 'source_region', 'target_cloud', 'target_region', 'transfer_type', 'bytes_transferred'],
            'without': 'data transfer is left out',
        },
        'access_history': {
            'role': 'governance_viewer',
            'describes_queries': true,
            'columns': ['query_id', 'query_start_time', 'direct_objects_accessed', 'base_objects_accessed', 'objects_modified'],
            'without': 'reads and loads cannot be seen',
        },
        'dynamic_table_refresh_history': {
            'describes_queries': true,
            'columns': ['query_id', 'database_name', 'schema_name', 'name', 'refresh_start_time', 'refresh_end_time'],
            'without': 'refreshes of dynamic tables count as other queries',
        },
        'rate_sheet_daily': {
            'schema': 'organization_usage',
            'role': 'organization_billing_viewer',
            'is_off': not cost_attribution.ca_setting('use_rate_sheet', cost_attribution.ca_snowflake_settings()),
            'columns': [
                'date', 'account_locator', 'service_type', 'rating_type', 'billing_type', 'usage_type',
                'is_adjustment', 'effective_rate', 'currency',
            ],
            'without': 'only cost_attribution_prices gives prices',
        },
    } %}
    {% for name, view in cost_attribution.ca_snowflake_item_views().items() %}
        {% do tables.update({name: {
            'columns': ['start_time', view.credits] + view.names + (['pipe_id'] if view.service == 'pipe' else []),
            'without': 'the service ' ~ view.service ~ ' is not itemized',
        }}) %}
    {% endfor %}
    {% for name, table in tables.items() %}
        {% do table.update(
            location='snowflake.' ~ table.get('schema', 'account_usage') ~ '.' ~ table.get('view', name),
            grant='grant database role snowflake.' ~ table.get('role', 'usage_viewer') ~ ' to role ' ~ (target.get('role') or '<role>') ~ ';'
        ) %}
    {% endfor %}
    {% do return({
        'title': 'Snowflake',
        'tables': tables,
        'account': 'current_account()',
        'units': ['credit', 'tib_month', 'ai_credit', 'tib'],
        'views': tables | reject('eq', 'storage_tiers') | list,
        'separately_priced_skus': cost_attribution.ca_snowflake_storage_tiers() | list + ['CORTEX_SEARCH', 'BATCH_CORTEX_SEARCH'],
        'known_services': ['compute', 'cloud_services', 'query_acceleration', 'storage', 'data_transfer']
            + cost_attribution.ca_snowflake_item_views().values() | map(attribute='service') | list,
        'build_services': ['ai_functions'],
        'direct_delay_hours': 24,
        'unseen_reads': 'Reads by other accounts, through a share or a replica, cannot be seen.',
        'shortest_suspend_minutes': {'': 1},
        'shared_services': {'compute': 'compute_work', 'cloud_services': 'services_work', 'query_acceleration': 'acceleration_work'},
        'price_table': 'rate_sheet_daily',
        'list_prices_are_net': true,
        'retention_days': 365,
        'restatement_days': 365,
        'delay_hours': {'history': 1, 'work': 8, 'bill': 6},
        'recount_months': 2,
    }) %}
{% endmacro %}


{# The views that itemize a service of METERING_HISTORY. `names` are the columns that name an item. #}
{% macro ca_snowflake_item_views() %}
    {% set table = {'credits': 'credits_used', 'names': ['database_name', 'schema_name', 'table_name'], 'is_table': true} %}
    {% do return({
        'automatic_clustering_history': cost_attribution.ca_merged(table, {'service': 'auto_clustering'}),
        'materialized_view_refresh_history': cost_attribution.ca_merged(table, {'service': 'materialized_view'}),
        'data_quality_monitoring_usage_history': cost_attribution.ca_merged(table, {'service': 'data_quality_monitoring'}),
        'search_optimization_history': cost_attribution.ca_merged(table, {'service': 'search_optimization', 'names': ['database_name', 'schema_name', 'base_table_name']}),
        'serverless_task_history': {
            'service': 'serverless_task', 'credits': 'credits_used', 'names': ['database_name', 'schema_name', 'task_name'],
        },
        'pipe_usage_history': {'service': 'pipe', 'credits': 'credits_used', 'names': ['pipe_name']},
        'cortex_ai_functions_usage_history': {'service': 'ai_functions', 'credits': 'credits', 'names': ['query_id']},
    }) %}
{% endmacro %}


{% macro ca_snowflake_settings() %}
    {% do return({'use_rate_sheet': {'default': false, 'read': cost_attribution.ca_read_boolean, 'example': 'true'}}) %}
{% endmacro %}


{% macro snowflake__ca_trial_script(queries) -%}
    execute immediate $$
    declare
        failures array default array_construct();
    begin
        {%- for name, query in queries.items() %}
        begin
            {{ query }};
        exception when other then
            failures := array_append(failures, array_construct({{ cost_attribution.ca_text_literal(name) }}, sqlerrm));
        end;
        {%- endfor %}
        return to_json(failures);
    end;
    $$
{%- endmacro %}


{# {SKU: its column in STORAGE_USAGE}. Each has a price of its own, and none is in STORAGE_BYTES. #}
{% macro ca_snowflake_storage_tiers() %}
    {% do return({
        'HYBRID_TABLE_STORAGE': 'hybrid_table_storage_bytes',
        'ARCHIVE_STORAGE_COOL': 'archive_storage_cool_bytes',
        'ARCHIVE_STORAGE_COLD': 'archive_storage_cold_bytes',
    }) %}
{% endmacro %}
