{# {name: what to select from} for each table that this run can read. A required table is always listed. #}
{% macro ca_readable_tables(announce=false) %}
    {% set tables, readable = cost_attribution.ca_warehouse_facts().tables, {} %}
    {% set problems = cost_attribution.ca_asked_once('unreadable_tables', cost_attribution.ca_unreadable_tables) if cost_attribution.ca_is_building() else {} %}
    {% for name, location in cost_attribution.ca_wanted_tables().items() %}
        {% if name not in problems %}
            {% do readable.update({name: cost_attribution.ca_uncollated(location) if cost_attribution.ca_is_building() else location}) %}
        {% elif announce %}
            {% do cost_attribution.ca_log(
                location ~ ' cannot be read, so ' ~ tables[name].without ~ '. The cause: ' ~ problems[name][:300]
                ~ (' To turn it on: ' ~ tables[name].switch.statement if tables[name].switch and tables[name].switch.option in problems[name] else '')
            ) %}
        {% endif %}
    {% endfor %}
    {% do return(readable) %}
{% endmacro %}


{# Regular expressions and LIKE refuse collated text, which a user's copy of a Snowflake view can have. #}
{% macro ca_uncollated(location) %}
    {% set is_copy = target.type == 'snowflake' and location in cost_attribution.ca_setting('sources').values() %}
    {% do return(cost_attribution.ca_asked_once('rows_of_' ~ location, cost_attribution.ca_snowflake_uncollated, [location]) if is_copy else location) %}
{% endmacro %}


{# {name: location} of each table that the settings ask for. #}
{% macro ca_wanted_tables() %}
    {% set sources, wanted = cost_attribution.ca_setting('sources'), {} %}
    {% for name, table in cost_attribution.ca_warehouse_facts().tables.items() if not table.is_off %}
        {% set replacement = sources.get(table.view or name) %}
        {% do wanted.update({name: replacement or table.location}) if replacement or replacement is none or not table.without %}
    {% endfor %}
    {% do return(wanted) %}
{% endmacro %}


{# {name: the warehouse's words} of each optional table on which a query of its columns fails. #}
{% macro ca_unreadable_tables() %}
    {% set tables, optional = cost_attribution.ca_warehouse_facts().tables, {} %}
    {% for name, location in cost_attribution.ca_wanted_tables().items() if tables[name].without %}
        {% do optional.update({name: cost_attribution.ca_merged(tables[name], {'location': location})}) %}
    {% endfor %}
    {% do return(adapter.dispatch('ca_probe_tables', 'cost_attribution')(optional) if optional else {}) %}
{% endmacro %}


{# A listing shows more than a role can read, and no columns. So each table is really queried. #}
{% macro default__ca_probe_tables(tables) %}
    {% set queries = {} %}
    {% for name, table in tables.items() %}
        {% do queries.update({name: cost_attribution.ca_probe_query(table)}) %}
    {% endfor %}
    {% do return(cost_attribution.ca_failed_queries(queries)) %}
{% endmacro %}


{% macro ca_probe_query(table) -%}
    select {{ (table.columns + table.get('fields', [])) | join(', ') }} from {{ table.location }}
    {%- if table.date_column %} where {{ table.date_column }} = {{ cost_attribution.ca_date_literal(cost_attribution.ca_days_ago(0)) }}
    {%- elif table.time_column %} where {{ table.time_column }} = {{ cost_attribution.ca_instant_literal(cost_attribution.ca_clock_ms()) }}
    {%- endif %} limit {{ 0 if target.type == 'snowflake' else 1 }}
{%- endmacro %}


{#
    {name: the warehouse's words} of each of `queries` that fails. Jinja cannot catch an error, so they
    run in one script, which answers with a JSON list of [name, message].
#}
{% macro ca_failed_queries(queries) %}
    {% set failures = {} %}
    {% for name, message in fromjson(run_query(adapter.dispatch('ca_trial_script', 'cost_attribution')(queries)).rows[0][0]) %}
        {% do failures.update({name: message.split() | join(' ')}) %}
    {% endfor %}
    {% do return(failures) %}
{% endmacro %}


{% macro default__ca_trial_script(queries) %}
    {% do exceptions.raise_compiler_error(target.type ~ ' has no script that can catch an error.') %}
{% endmacro %}


{#
    A term for a day's checksum that changes when the text of a query is filled in. A vendor's
    own table never does that, and is spared the scan.
#}
{% macro ca_text_checksum(table_name, column) %}
    {% do return('coalesce(length(' ~ column ~ '), 0)' if cost_attribution.ca_setting('sources').get(table_name) else '0') %}
{% endmacro %}


{# For `doctor`: the names of a system table's columns. It fails if the table cannot be read. #}
{% macro default__ca_source_columns(name, location) %}
    {% do return(run_query('select * from ' ~ location ~ ' limit 0').column_names | map('lower') | list) %}
{% endmacro %}


{# For `doctor`: what in the profile can stop the models, as [{'message', 'fix'}]. #}
{% macro default__ca_profile_warnings() %}
    {% do return([]) %}
{% endmacro %}


{# Those of a system table's optional `columns` that it has. Only a table that is named in
   cost_attribution_sources can lack one. #}
{% macro ca_present_columns(table_name, columns) %}
    {% set location = cost_attribution.ca_setting('sources').get(table_name) %}
    {% if not (location and cost_attribution.ca_is_building()) %}
        {% do return(columns) %}
    {% endif %}
    {% do return(columns | select('in', cost_attribution.default__ca_source_columns(table_name, location)) | list) %}
{% endmacro %}
