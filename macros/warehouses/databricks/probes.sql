{# A cluster before Runtime 16.3 runs no scripts. There only a table that is not listed is left out. #}
{% macro ca_databricks_runs_scripts() %}
    {% do return(adapter.compare_dbr_version(16, 3) >= 0) %}
{% endmacro %}


{% macro databricks__ca_probe_tables(tables) %}
    {% if cost_attribution.ca_databricks_runs_scripts() %}
        {% do return(cost_attribution.default__ca_probe_tables(tables)) %}
    {% endif %}
    {% set problems = {} %}
    {% for name, table in tables.items() if table.location.startswith('system.') and not adapter.get_relation(*table.location.split('.')) %}
        {% do problems.update({name: 'It is not listed.'}) %}
    {% endfor %}
    {% do return(problems) %}
{% endmacro %}


{# A script runs only the last of its queries, so each is the value of a variable. #}
{% macro databricks__ca_trial_script(queries) -%}
    begin
        declare failures array<array<string>> default array();
        declare message string;
        declare row_total bigint;
        {%- for name, query in queries.items() %}
        begin
            declare exit handler for sqlexception
            begin
                get diagnostics condition 1 message = message_text;
                set failures = array_append(failures, array({{ cost_attribution.ca_text_literal(name) }}, message));
            end;
            set row_total = (select count(*) from ({{ query }}));
        end;
        {%- endfor %}
        select to_json(failures) as failure_list;
    end
{%- endmacro %}


{# Databricks refuses a query that would return "too much data", and publishes no limit. #}
{% macro databricks__ca_refuses_days_since(date, only_bill) %}
    {% set tables, queries = cost_attribution.ca_readable_tables(), {} %}
    {% for name, table in cost_attribution.ca_databricks_facts().tables.items()
        if name in tables and (table.date_column or table.time_column) and not (only_bill and name in ('query_history', 'table_lineage')) %}
        {% set column = table.date_column or table.time_column %}
        {% set since = cost_attribution.ca_date_literal(date) if table.date_column else cost_attribution.ca_instant_literal(cost_attribution.ca_date_to_ms(date)) %}
        {% do queries.update({name: 'select 1 from ' ~ tables[name] ~ ' where ' ~ column ~ ' >= ' ~ since}) %}
    {% endfor %}
    {% do return(cost_attribution.ca_databricks_runs_scripts() and 'too much data' in cost_attribution.ca_failed_queries(queries).values() | join | lower) %}
{% endmacro %}


{# Retention can be set longer than the free year. An account too large to be asked has that year read. #}
{% macro databricks__ca_first_billed_day() %}
    {% set earliest = cost_attribution.ca_days_ago(cost_attribution.ca_databricks_facts().restatement_days - 2) %}
    {% if cost_attribution.ca_setting('backfill_days') or cost_attribution.databricks__ca_refuses_days_since(earliest, true) %}
        {% do return(none) %}
    {% endif %}
    {% set query %}
        select min({{ cost_attribution.ca_date_number('usage_date') }}) as day_number
        from {{ cost_attribution.ca_wanted_tables().usage }}
        where usage_date between {{ cost_attribution.ca_date_literal(earliest) }} and {{ cost_attribution.ca_date_literal(cost_attribution.ca_days_ago(0)) }}
    {% endset %}
    {% set day = cost_attribution.ca_fetch_rows(query)[0].day_number %}
    {% do return(day | int if day else none) %}
{% endmacro %}
