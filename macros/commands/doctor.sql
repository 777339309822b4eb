{#
    For `cost-attribution doctor`: what only a live account can tell, as a list of findings.

    Jinja cannot catch a failed query. So each step prints `marker` and its name first, and when one
    fails the command calls again with it in `failures`, which maps steps to the warehouse's words.
#}
{% macro ca_doctor_findings(marker, failures) %}
    {% if target.type not in cost_attribution.ca_supported_warehouses() %}
        {% do return({'error': 'The cost models do not cover ' ~ target.type ~ '. Choose another target with --target.'}) %}
    {% endif %}
    {% for error in cost_attribution.ca_setting_errors().values() %}
        {% do return({'error': error}) %}
    {% endfor %}
    {# A failure to connect comes before any step, and is not taken for a missing grant. #}
    {% do run_query('select 1 as connected') %}

    {% set facts = cost_attribution.ca_warehouse_facts() %}
    {% set findings, readable, tried = [], {}, [] %}
    {% for name, location in cost_attribution.ca_readable_tables().items() %}
        {% set table = facts.tables[name] %}
        {% if location not in tried %}
            {% do tried.append(location) %}
            {% do print(marker ~ name) %}
            {% set finding = cost_attribution.ca_table_finding(name, table, location, failures.get(name)) %}
            {% do findings.append(finding) %}
            {% do readable.update({name: location} if finding.status == 'ok' else {}) %}
        {% endif %}
    {% endfor %}
    {% set can_read_history = not findings | selectattr('status', 'eq', 'error') | list %}

    {% do findings.append(cost_attribution.ca_price_finding(facts, readable)) %}
    {% do findings.append(cost_attribution.ca_models_finding()) %}
    {% for warning in adapter.dispatch('ca_profile_warnings', 'cost_attribution')() %}
        {% do findings.append(cost_attribution.ca_doctor_finding('profile', 'warning', warning.message, warning.fix)) %}
    {% endfor %}
    {% set priced_usage = 'int_cost_attribution__priced_usage' %}
    {% for name in ([] if cost_attribution.ca_unreadable_models([priced_usage]) else cost_attribution.ca_names_not_in_history(cost_attribution.ca_model_relation(priced_usage))) %}
        {% do findings.append(cost_attribution.ca_doctor_finding('names', 'warning', name.message, name.fix)) %}
    {% endfor %}
    {% do print(marker ~ 'tagging') %}
    {% if not can_read_history %}
        {% do findings.append(cost_attribution.ca_doctor_finding('tagging', 'warning', 'Whether tags arrive is unknown.', 'Fix the tables above.')) %}
    {% elif 'tagging' in failures %}
        {% do findings.append(cost_attribution.ca_doctor_finding('tagging', 'error', 'Recent statements could not be counted.', reason=failures.tagging)) %}
    {% else %}
        {% do findings.append(cost_attribution.ca_tagging_finding(readable)) %}
    {% endif %}
    {% do return({'warehouse_title': cost_attribution.ca_warehouse_title(target.type), 'target': target.name, 'findings': findings}) %}
{% endmacro %}


{% macro ca_doctor_finding(check, status, message, fix=none, reason=none) %}
    {% do return({'check': check, 'status': status, 'message': message, 'reason': reason, 'fix': fix}) %}
{% endmacro %}


{% macro ca_table_finding(name, table, location, failure) %}
    {% set is_replaced = location != table.location %}
    {% if failure %}
        {# A build goes on without an optional table, unless the user named it. #}
        {% set is_optional = table.without and not is_replaced %}
        {% do return(cost_attribution.ca_doctor_finding(
            'table', 'warning' if is_optional else 'error',
            location ~ ' cannot be read' ~ (', so ' ~ table.without if is_optional) ~ '.',
            table.grant if table.grant and not is_replaced else 'Create it and let this role read it, or correct cost_attribution_sources.',
            failure
        )) %}
    {% endif %}

    {% set present = adapter.dispatch('ca_source_columns', 'cost_attribution')(name, location) %}
    {% set missing = table.columns | reject('in', present) | list %}
    {% if missing %}
        {% do return(cost_attribution.ca_doctor_finding(
            'table', 'error', location ~ ' lacks ' ~ missing | join(', ') ~ '.',
            'Add the columns to it.' if is_replaced else 'Name a view that has them in cost_attribution_sources.'
        )) %}
    {% endif %}
    {% do return(cost_attribution.ca_doctor_finding('table', 'ok', location ~ ' is readable.')) %}
{% endmacro %}


{% macro ca_price_finding(facts, readable) %}
    {% set priced = cost_attribution.ca_setting('prices') | rejectattr('price', 'none') | map(attribute='unit') | unique | list %}
    {% set priced = priced | select('in', facts.units or priced) | list %}
    {% if priced %}
        {% set others = facts.units | reject('in', priced) | join(' or ') if facts.price_table not in readable %}
        {% do return(cost_attribution.ca_doctor_finding(
            'price', 'ok', 'A price is set for ' ~ priced | join(' and ') ~ '.' ~ (' Any ' ~ others ~ ' usage has no cost.' if others)
        )) %}
    {% endif %}
    {% set fix = 'Set the var cost_attribution_prices: [{unit: ' ~ (facts.units[0] or 'credit') ~ ', price: <your price>}]' %}
    {% if facts.price_table in readable %}
        {% do return(cost_attribution.ca_doctor_finding('price', 'ok', 'Prices come from ' ~ readable[facts.price_table] ~ ', where it has them.')) %}
    {% endif %}
    {% do return(cost_attribution.ca_doctor_finding('price', 'error', 'No price is set, so every cost would be null.', fix)) %}
{% endmacro %}


{% macro ca_models_finding() %}
    {% set ledger = cost_attribution.ca_model_relation('cost_attribution__ledger') %}
    {% set overridden = cost_attribution.ca_overridden_models_finding() %}
    {% if overridden %}
        {% do return(cost_attribution.ca_doctor_finding('models', 'error', overridden.message, overridden.fix)) %}
    {% elif ledger %}
        {% do return(cost_attribution.ca_doctor_finding('models', 'ok', 'The cost models are enabled, and build in ' ~ ledger.schema ~ '.')) %}
    {% endif %}
    {% do return(cost_attribution.ca_doctor_finding(
        'models', 'error', 'The cost models are disabled on this target, so `dbt run -s attribution` would succeed and build nothing.',
        'Choose their target with --target, or change models.cost_attribution.+enabled in dbt_project.yml.'
    )) %}
{% endmacro %}


{% macro ca_tagging_finding(tables) %}
    {% set days, enough_percent = 7, 90 %}
    {% set since = cost_attribution.ca_instant_literal(cost_attribution.ca_clock_ms() - cost_attribution.ca_hours_ms(24 * days)) %}
    {% set query %}
        select count(*) as statements, count(case when is_tagged then 1 end) as tagged
        from ({{ cost_attribution.ca_recent_dbt_statements(tables, since) }}) as recent
    {% endset %}
    {% set statements, tagged = run_query(query).rows[0] | map('int') | list %}

    {% set hours = cost_attribution.ca_delay_ms('history') // cost_attribution.ca_hours_ms(1) %}
    {% set delay = ' History can be ' ~ hours ~ ' h behind.' if hours else '' %}
    {% if not statements %}
        {% do return(cost_attribution.ca_doctor_finding(
            'tagging', 'warning', 'History shows no dbt statement in the last ' ~ days ~ ' days.', 'Run dbt, then try again.' ~ delay
        )) %}
    {% endif %}
    {% set percent = 100 * tagged // statements %}
    {% set status = 'ok' if percent >= enough_percent else 'warning' if tagged else 'error' %}
    {% do return(cost_attribution.ca_doctor_finding(
        'tagging', status,
        tagged ~ ' of ' ~ statements ~ ' dbt statements (' ~ percent ~ '%) in the last ' ~ days ~ ' days arrived with tags.',
        'Run `cost-attribution check` in each project that uses this account. Runs from before the setup count too.' ~ delay
            if status != 'ok' else none
    )) %}
{% endmacro %}
