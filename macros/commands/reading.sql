{# Why a command cannot read these models on this target, or none if it can. `option` names another. #}
{% macro ca_unreadable_models(names, option='--target') %}
    {% for name in names %}
        {% set relation = cost_attribution.ca_model_relation(name) if target.type in cost_attribution.ca_supported_warehouses() %}
        {% if not relation %}
            {% do return('The cost models are not enabled on the target `' ~ target.name ~ '`. Name the one that builds them with ' ~ option ~ '.') %}
        {% elif not adapter.get_relation(relation.database, relation.schema, relation.identifier) %}
            {% do return(name ~ ' has not been built on the target `' ~ target.name ~ '`. Run `dbt run -s attribution` there first.') %}
        {% endif %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}


{% macro ca_unknown_environment(what, env, known) %}
    {% do return(
        'No ' ~ what ~ ' has the environment ' ~ cost_attribution.ca_quoted_text(env) ~ '. History has ' ~ (known[:10] | join(', ') or 'none') ~ '.'
    ) %}
{% endmacro %}


{# A query's rows as mappings that are fit for JSON. Numbers travel as text, and so stay exact. #}
{% macro ca_answer_rows(sql) %}
    {% set table, rows = run_query(sql), [] %}
    {% set names = table.column_names | map('lower') | list %}
    {% for row in table.rows %}
        {% set values = [] %}
        {% for value in row %}
            {% do values.append(value if value is none or value is boolean else value | string) %}
        {% endfor %}
        {% do rows.append(dict(zip(names, values))) %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}
