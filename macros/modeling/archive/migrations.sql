{#
    Brings an archive of an earlier format to today's. A migration deletes no row, and each of its
    statements can be repeated. The new format is recorded only after all of them, by the next write
    to `archive_days`, so a run that is interrupted starts the migration again.
#}
{% macro ca_migrate_from(format) %}
    {% do cost_attribution.ca_log('upgrading the archive from format ' ~ format ~ '.') %}
    {% for name in cost_attribution.ca_archive_tables() if cost_attribution.ca_built_relation(name) %}
        {% do adapter.dispatch('ca_migrate_text_columns', 'cost_attribution')(cost_attribution.ca_built_relation(name)) %}
        {% do cost_attribution.ca_add_missing_columns(cost_attribution.ca_built_relation(name), cost_attribution.ca_archive_table(name).columns) %}
    {% endfor %}
    {% do cost_attribution.ca_migrate_format_1() if format == 1 %}
    {% do cost_attribution.ca_remove_archived_credentials() %}
    {% do cost_attribution.ca_migrate_pull_requests() %}
    {% do cost_attribution.ca_migrate_closings_format_2() %}
    {% do adapter.dispatch('ca_migrate_resources', 'cost_attribution')() %}
    {% do cost_attribution.ca_drop_models([
        'int_cost_attribution__build_actions', 'int_cost_attribution__busy_spans', 'int_cost_attribution__idle_savings',
        'int_cost_attribution__schedule_events', 'int_cost_attribution__unread_actions',
        'int_cost_attribution__idle_shares', 'int_cost_attribution__link_documents', 'int_cost_attribution__usage_lines',
    ]) %}
{% endmacro %}


{% macro ca_migrate_format_1() %}
    {% set days, queries = cost_attribution.ca_built_relation('cost_attribution__archive_days'), cost_attribution.ca_built_relation('cost_attribution__archive_queries') %}
    {% if queries %}
        {% do adapter.dispatch('ca_migrate_queries_format_1', 'cost_attribution')(queries) %}
        {# Tags are no longer part of the key. #}
        {% call statement('migrate_queries') %}
            update {{ queries }}
            set workload_key = {{ cost_attribution.ca_key_of(cost_attribution.ca_workload_columns()) }}
            where 1 = 1
        {% endcall %}
    {% endif %}

    {# Format 1 stamped each query with the revision that had been read. #}
    {% set reached = cost_attribution.ca_fetch_rows(
        'select coalesce(max(revision), 0) as revision, ' ~ cost_attribution.ca_to_epoch_ms('min(started_at)') ~ ' as first_ms from ' ~ queries
    ) | first if queries else {'revision': 0, 'first_ms': none} %}
    {% call statement('migrate_days') %}
        update {{ days }}
        set
            is_read = revision <= {{ reached.revision | int }},
            first_started_at = {{ cost_attribution.ca_null_as('timestamp') if reached.first_ms is none else cost_attribution.ca_timestamp_literal(reached.first_ms | int) }}
        where is_read is null
    {% endcall %}
    {% do cost_attribution.ca_keep_table(days, {}) %}

    {% do cost_attribution.ca_drop_models([
        'stg_cost_attribution__graph_nodes', 'int_cost_attribution__allocations', 'int_cost_attribution__daily_activity',
        'int_cost_attribution__daily_usage', 'int_cost_attribution__loads', 'int_cost_attribution__node_costs',
        'int_cost_attribution__run_activity', 'int_cost_attribution__run_usage', 'int_cost_attribution__seen_workloads',
        'int_cost_attribution__team_costs',
    ]) %}
{% endmacro %}


{# Earlier formats kept `pull_request` only among the custom tags. #}
{% macro ca_migrate_pull_requests() %}
    {% set queries = cost_attribution.ca_built_relation('cost_attribution__archive_queries') %}
    {% if queries %}
        {% call statement('migrate_pull_requests') %}
            update {{ queries }}
            set pull_request = {{ cost_attribution.ca_pull_request_of(cost_attribution.ca_parse_object('tags')) }}
            where tags like '%"pull_request"%'
        {% endcall %}
    {% endif %}
{% endmacro %}


{# What format 2 changed in the archived queries of one warehouse only. #}
{% macro default__ca_migrate_queries_format_1(queries) %}
{% endmacro %}


{# Only Snowflake gives a text column a length and a collation that nobody asked for. #}
{% macro default__ca_migrate_text_columns(relation) %}
{% endmacro %}


{# What format 3 changed in the archived resources of one warehouse only. #}
{% macro default__ca_migrate_resources() %}
{% endmacro %}


{% macro ca_add_missing_columns(relation, columns) %}
    {% set present = adapter.get_columns_in_relation(relation) | map(attribute='name') | map('lower') | list %}
    {% set missing = {} %}
    {% for name, type in columns.items() if name not in present %}
        {% do missing.update({name: cost_attribution.ca_sql_type(type)}) %}
    {% endfor %}
    {% for sql in (cost_attribution.ca_add_columns(relation, missing) if missing else []) %}
        {% call statement('add_columns') %}{{ sql }}{% endcall %}
    {% endfor %}
{% endmacro %}


{# Drops what an earlier release built under these names, beside the archive. #}
{% macro ca_drop_models(names) %}
    {% set days = cost_attribution.ca_model_relation('cost_attribution__archive_days') %}
    {% for name in names %}
        {% set place = cost_attribution.ca_model_relation(name) %}
        {% set found = adapter.get_relation(place.database, place.schema, place.identifier) if place
            else adapter.get_relation(days.database, days.schema, days.identifier | replace('cost_attribution__archive_days', name)) %}
        {% do adapter.drop_relation(found) if found and found.identifier | lower != days.identifier | lower %}
    {% endfor %}
    {% do adapter.commit() %}
{% endmacro %}
