{#
    For `cost-attribution doctor`: what only a live account and dbt's configuration can tell.

    Jinja cannot catch a failed query. So each step gives its number first, and when one fails the
    command calls again with it in `failures`, which maps steps to the warehouse's words.
#}
{% macro ca_doctor_facts(failures, days) %}
    {% if not cost_attribution.ca_is_supported() %}
        {% do return({'error': 'The cost models do not cover ' ~ target.type ~ '. Choose another target with --target.'}) %}
    {% endif %}
    {% for error in cost_attribution.ca_setting_errors().values() %}
        {% do return({'error': error}) %}
    {% endfor %}
    {# A failure to connect comes before any step, and is not taken for a missing grant. #}
    {% do run_query('select 1 as connected') %}
    {% set priced_usage = 'int_cost_attribution__priced_usage' %}
    {% set is_built = cost_attribution.ca_model_state(priced_usage) == 'built' %}
    {% set unknown_names = cost_attribution.ca_names_not_in_history(cost_attribution.ca_model_relation(priced_usage)) if is_built else [] %}

    {% set facts, tables, readable = cost_attribution.ca_warehouse_facts(), [], {} %}
    {% set problems, seen = cost_attribution.ca_unreadable_tables(), [] %}
    {% for name, location in cost_attribution.ca_wanted_tables().items() if (location ~ facts.tables[name].without) not in seen %}
        {% set table = cost_attribution.ca_examined_table(name, location, tables | length + 1, failures, problems) %}
        {% do seen.append((location ~ facts.tables[name].without)) %}
        {% do tables.append(table) %}
        {% do readable.update({name: location}) if not table.failure and not table.missing_columns %}
    {% endfor %}

    {% set step, tagging = tables | length + 1, {} %}
    {% if step | string in failures %}
        {% do tagging.update(failure=failures[step | string]) %}
    {% elif not tables | selectattr('stops_a_build') | list %}
        {% do cost_attribution.ca_begin_step(step) %}
        {% do tagging.update(counts=cost_attribution.ca_count_tagged_statements(readable, days)) %}
    {% endif %}

    {% set step, totals = step + 1, {} %}
    {% if step | string in failures %}
        {% do totals.update(failure=failures[step | string]) %}
    {% elif is_built and not tables | selectattr('stops_a_build') | list %}
        {% do cost_attribution.ca_begin_step(step) %}
        {% do totals.update(cost_attribution.ca_settled_month_totals(readable)) %}
    {% endif %}

    {% set ledger = cost_attribution.ca_model_relation('cost_attribution__ledger') %}
    {% do return({
        'warehouse_title': cost_attribution.ca_warehouse_title(target.type),
        'target': target.name,
        'tables': tables,
        'units': facts.units or [],
        'priced_units': cost_attribution.ca_setting('prices') | rejectattr('price', 'none') | map(attribute='unit') | unique | list,
        'price_table': readable.get(facts.price_table or '') or none,
        'schema': ledger.schema if ledger else none,
        'overridden': cost_attribution.ca_overridden_models_finding() or none,
        'profile_warnings': adapter.dispatch('ca_profile_warnings', 'cost_attribution')(),
        'unknown_names': unknown_names,
        'robot_readers': cost_attribution.ca_robot_readers(),
        'tagging': tagging,
        'totals': totals,
        'unknown_kinds': cost_attribution.ca_unknown_kinds() if is_built else none,
        'history_delay_ms': cost_attribution.ca_delay_ms('history'),
    }) %}
{% endmacro %}


{% macro ca_examined_table(name, location, step, failures, problems) %}
    {% set table, failure = cost_attribution.ca_warehouse_facts().tables[name], problems.get(name) or failures.get(step | string) or none %}
    {% do cost_attribution.ca_begin_step(step) %}
    {% set is_known = failure or (table.without and target.type != 'duckdb') %}
    {% set present = table.columns if is_known else adapter.dispatch('ca_source_columns', 'cost_attribution')(name, location) %}
    {% set missing = table.columns | reject('in', present) | list %}
    {% set is_replaced = location != table.location %}
    {% do return({
        'name': table.view or name,
        'location': location,
        'switch': table.switch or none,
        'is_replaced': is_replaced,
        'without': table.without or none,
        'grant': table.grant or none,
        'failure': failure,
        'missing_columns': missing,
        'stops_a_build': true if missing or (failure and name not in problems) else false,
    }) %}
{% endmacro %}


{% macro ca_count_tagged_statements(tables, days) %}
    {% set since = cost_attribution.ca_instant_literal(cost_attribution.ca_clock_ms() - cost_attribution.ca_hours_ms(24 * days)) %}
    {% set query %}
        select count(*) as statements, count(case when is_tagged then 1 end) as tagged
        from ({{ cost_attribution.ca_recent_dbt_statements(tables, since) }}) as recent
    {% endset %}
    {% do return(cost_attribution.ca_serialized_columns(run_query(query))) %}
{% endmacro %}


{# The last settled month by service, as the ledger has it and as the vendor's own totals do. #}
{% macro ca_settled_month_totals(tables) %}
    {% set settled = cost_attribution.ca_ms_to_date(cost_attribution.ca_clock_ms() - cost_attribution.ca_whole_bill_delay_ms()) %}
    {% set month, until = cost_attribution.ca_month_start(settled, -1), cost_attribution.ca_month_start(settled, 0) %}
    {% set reached = cost_attribution.ca_fetch_rows(
        'select min(' ~ cost_attribution.ca_date_number('start_date') ~ ') as day_number from ' ~ cost_attribution.ca_model_relation('cost_attribution__archive_days')
    )[0].day_number %}
    {% set first, last = [cost_attribution.ca_date_to_day(month), (reached or 0) | int] | max, cost_attribution.ca_date_to_day(until) - 1 %}
    {% set control = adapter.dispatch('ca_control_totals', 'cost_attribution')(tables, cost_attribution.ca_day_to_date(first), until) %}
    {% set query %}
        select part, cast(sum(ledger_nanos) as bigint) as ledger_nanos, cast(sum(vendor_nanos) as bigint) as vendor_nanos
        from (
            select {{ control.ledger_part }} as part, quantity_nanos as ledger_nanos, 0 as vendor_nanos
            from {{ cost_attribution.ca_model_relation('int_cost_attribution__priced_usage') }}
            where {{ cost_attribution.ca_on_days([cost_attribution.ca_day_range(first, last)]) }} and quantity_nanos is not null and {{ control.ledger_condition }}
            union all
            select part, 0, coalesce({{ cost_attribution.ca_to_nanos('quantity') }}, 0) from ({{ control.query }}) as control
        ) as sides
        group by part
        order by part
    {% endset %}
    {% do return({
        'month': (month | string)[:7], 'source': control.source, 'tolerance': control.tolerance,
        'is_same_source': control.get('is_same_source', false), 'rows': cost_attribution.ca_serialized_columns(run_query(query)),
    } if first <= last else {}) %}
{% endmacro %}


{# The services, SKUs and kinds of warehouse of the last 90 days that the package knows nothing about. #}
{% macro ca_unknown_kinds() %}
    {% set usage, is_recent = cost_attribution.ca_model_relation('int_cost_attribution__priced_usage'), 'usage_date >= ' ~ cost_attribution.ca_date_literal(cost_attribution.ca_days_ago(90)) %}
    {% set queries, known = cost_attribution.ca_model_relation('cost_attribution__archive_queries'), cost_attribution.ca_warehouse_facts().known_services %}
    {% set query %}
        select distinct 'service' as kind, service as name from {{ usage }}
        where {{ is_recent }} and {% if known %}service not in ('{{ known | join("', '") }}'){% else %}1 = 0{% endif %}
        union all
        select distinct 'sku', concat(sku, ' (', unit, ')') from {{ usage }}
        where {{ is_recent }} and quantity_nanos is not null and unit_price is null and sku != ''
        {% if 'warehouse_type' in cost_attribution.default__ca_source_columns(none, queries) %}
        union all
        select distinct 'warehouse', warehouse_type from {{ queries }}
        where {{ is_recent }} and warehouse_type not in ('standard', 'snowpark-optimized', 'adaptive', 'interactive')
        {% endif %}
        order by 1, 2
    {% endset %}
    {% do return(cost_attribution.ca_serialized_columns(run_query(query))) %}
{% endmacro %}
