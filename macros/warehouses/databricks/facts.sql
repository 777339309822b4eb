{% macro ca_databricks_facts() %}
    {% set tables = {
        'query_history': {
            'location': 'system.query.history',
            'describes_queries': true,
            'columns': [
                'statement_id', 'statement_text', 'statement_type', 'query_tags', 'compute', 'executed_by', 'executed_as',
                'client_application', 'start_time', 'end_time', 'update_time', 'waiting_for_compute_duration_ms',
                'waiting_at_capacity_duration_ms', 'compilation_duration_ms', 'execution_duration_ms',
                'total_task_duration_ms', 'execution_status', 'error_message', 'written_rows',
            ],
        },
        'usage': {
            'location': 'system.billing.usage',
            'columns': [
                'sku_name', 'cloud', 'usage_unit', 'usage_date', 'usage_start_time', 'usage_quantity', 'usage_metadata',
                'billing_origin_product',
            ],
        },
        'list_prices': {
            'location': 'system.billing.list_prices',
            'columns': ['sku_name', 'cloud', 'usage_unit', 'currency_code', 'price_start_time', 'price_end_time', 'pricing'],
            'without': 'only cost_attribution_prices gives prices',
        },
        'warehouses': {
            'location': 'system.compute.warehouses',
            'columns': ['warehouse_id', 'warehouse_name', 'change_time'],
            'without': 'warehouses go by their ids',
        },
        'job_run_timeline': {
            'location': 'system.lakeflow.job_run_timeline',
            'columns': ['workspace_id', 'job_id', 'run_name', 'period_start_time'],
            'without': 'Python models that run as one-time jobs are not recognized',
        },
        'predictive_optimization_operations_history': {
            'location': 'system.storage.predictive_optimization_operations_history',
            'columns': ['workspace_id', 'catalog_name', 'schema_name', 'table_name', 'start_time', 'usage_quantity'],
            'without': 'predictive optimization is not split by table',
        },
        'table_lineage': {
            'location': 'system.access.table_lineage',
            'describes_queries': true,
            'columns': [
                'statement_id', 'entity_type', 'event_time', 'event_date', 'direct_access',
                'source_table_full_name', 'target_table_full_name',
            ],
            'without': 'reads and loads cannot be seen',
        },
        'warehouse_events': {
            'location': 'system.compute.warehouse_events',
            'columns': ['warehouse_id', 'event_type', 'cluster_count', 'event_time'],
            'without': 'idle time is shared among the queries of its hour',
        },
    } %}
    {% for table in tables.values() %}
        {% do table.update(grant=[
            'grant use catalog on catalog system',
            'grant use schema on schema ' ~ table.location.split('.')[:2] | join('.'),
            'grant select on table ' ~ table.location,
            '',
        ] | join(' to `<principal>`; ') | trim) %}
    {% endfor %}
    {% do return({
        'title': 'Databricks',
        'tables': tables,
        'account': 'current_metastore()',
        'units': ['dbu'],
        'build_services': ['pipeline', 'jobs', 'all_purpose', 'interactive'],
        'direct_delay_hours': 24,
        'unseen_reads': 'Reads for which Unity Catalog records no lineage, such as by path or through a share, cannot be seen.',
        'shortest_suspend_minutes': {'SERVERLESS': 5, '': 10},
        'shared_services': {'compute': 'compute_work'},
        'estimates_missing_work': true,
        'recount_months': 2,
        'price_table': 'list_prices',
        'retention_days': 3650,
        'restatement_days': 3650,
        'delay_hours': {'history': 1, 'work': 1, 'bill': 12},
    }) %}
{% endmacro %}


{% macro ca_databricks_settings() %}
    {% do return({'databricks_workspace_id': {'default': none, 'read': cost_attribution.ca_read_workspace_id, 'example': "'1234567890123456'"}}) %}
{% endmacro %}


{# The adapter lists a schema once a run, from the information schema, which shows only what is granted. #}
{% macro databricks__ca_visible_tables(tables) %}
    {% set visible = [] %}
    {% for name, location in tables.items() if adapter.get_relation(*location.split('.')) %}
        {% do visible.append(name) %}
    {% endfor %}
    {% do return(visible) %}
{% endmacro %}
