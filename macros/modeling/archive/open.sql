{# Run by the first model, before anything is written: checks whose archive this is, and upgrades it. #}
{% macro ca_open_archive() %}
    {% set days = cost_attribution.ca_built_relation('cost_attribution__archive_days') %}
    {% if not days %}
        {% do return('') %}
    {% endif %}

    {# An empty table, from a first run under --empty, shows its format only by its columns. #}
    {% set stored = run_query('select * from ' ~ days ~ ' order by archive_format desc, revision desc limit 1') %}
    {% set names = stored.column_names | map('lower') | list %}
    {% set row = dict(zip(names, stored.rows[0])) if stored.rows | length else {'archive_format': 2 if 'account' in names else 1} %}
    {% set format = row.archive_format | int %}
    {% if format > cost_attribution.ca_archive_format() %}
        {% do exceptions.raise_compiler_error(
            days ~ ' is in archive format ' ~ format ~ ', which a later release of cost_attribution wrote. Install that release again.'
        ) %}
    {% endif %}

    {% if cost_attribution.ca_is_writing() %}
        {% do cost_attribution.ca_check_account(days, row.account) if row.account %}
        {% for from_format, migrate in cost_attribution.ca_migrations().items() if from_format >= format %}
            {% do cost_attribution.ca_log('upgrading the archive from format ' ~ from_format ~ '.') %}
            {% do migrate() %}
        {% endfor %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{# A SQL expression for the account whose history is being read. #}
{% macro ca_account() %}
    {% do return(cost_attribution.ca_text_literal(cost_attribution.ca_setting('account')) if cost_attribution.ca_setting('account') else cost_attribution.ca_warehouse_facts().account) %}
{% endmacro %}


{% macro ca_check_account(days, stored) %}
    {% set current = run_query('select ' ~ cost_attribution.ca_account() ~ ' as account_name').rows[0][0] %}
    {% if current != stored %}
        {% do exceptions.raise_compiler_error(
            days ~ ' holds the history of ' ~ cost_attribution.ca_quoted_text(stored) ~ ', and this run reads ' ~ cost_attribution.ca_quoted_text(current)
            ~ '. Nothing was changed. Give another account a schema of its own. If it is the same one, set the var '
            ~ 'cost_attribution_account: ' ~ tojson(stored) ~ '.'
        ) %}
    {% endif %}
{% endmacro %}
