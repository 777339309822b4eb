{% macro ca_duckdb_facts() %}
    {% set tables = {} %}
    {% for name, table in cost_attribution.ca_duckdb_tables().items() %}
        {% do tables.update({name: {
            'location': 'cost_attribution_source.' ~ name, 'columns': table.required, 'describes_queries': name != 'charges',
        }}) %}
    {% endfor %}
    {% do tables.reads.update(without='reads cannot be seen') %}
    {% do return({
        'title': 'DuckDB',
        'tables': tables,
        'account': cost_attribution.ca_text_literal((cost_attribution.ca_setting('sources').get('charges') or tables.charges.location).split('.')[-2:] | join('.') | lower),
        'has_no_account': true,
        'units': [],
        'build_services': ['pipeline'],
        'unseen_reads': 'Only the reads that you export can be seen.',
        'shortest_suspend_minutes': {'': 1},
        'shared_services': {'compute': 'compute_work'},
        'price_table': 'charges',
        'retention_days': 7300,
        'restatement_days': 7300,
        'bills_each_hour_alone': true,
        'delay_hours': {'history': 0, 'work': 0, 'bill': 0},
        'recount_months': none,
    }) %}
{% endmacro %}


{% macro ca_duckdb_settings() %}
    {% do return({}) %}
{% endmacro %}


{% macro ca_duckdb_tagging() %}
    {% do return({'own_config': none, 'limits': {}, 'received': cost_attribution.ca_duckdb_received}) %}
{% endmacro %}


{% macro ca_duckdb_received(node, run, payload, resolved) %}
    {% do return({'query comment': fromjson(cost_attribution.ca_encode_comment(payload, resolved))}) %}
{% endmacro %}


{% macro ca_duckdb_checks() %}
    {% set limits = cost_attribution.ca_tag_limits() %}
    {% do return({
        'value_limit': 'Keep a value within ' ~ limits.value_length ~ ' characters.',
        'count_limit': 'The comment holds ' ~ limits.tags ~ ' keys.',
    }) %}
{% endmacro %}


{% macro default__ca_recent_dbt_statements(tables, since) -%}
    {{ cost_attribution.ca_commented_statements(cost_attribution.ca_duckdb_source('queries', connected=true) ~ ' as queries', 'started_at', since) }}
{%- endmacro %}
