{% macro ca_write_archive(relation, existing, sql, build) %}
    {% set table, plan = cost_attribution.ca_archive_table(model.name), cost_attribution.ca_read_plan(sql) %}
    {% call statement('main') %}{{ cost_attribution.ca_archive_statement(relation, existing, sql, table, build, plan) }}{% endcall %}

    {% set calendar = cost_attribution.ca_built_relation('cost_attribution__archive_days') %}
    {% if plan and plan.revision and calendar %}
        {% call statement('mark_days_read') %}
            update {{ calendar }} set is_read = true where not is_read and revision <= {{ plan.revision }}
        {% endcall %}
    {% endif %}
    {% do cost_attribution.ca_keep_table(relation, build) %}
{% endmacro %}


{% macro ca_archive_statement(relation, existing, sql, table, build, plan=none) %}
    {% set rows %}
        select {{ cost_attribution.ca_typed_columns(table.columns) }} from ({{ sql }}
        ) as fresh
    {% endset %}
    {% if not existing %}
        {{ cost_attribution.ca_create_table(relation, rows, build) }}
    {% else %}
        merge into {{ relation }} as kept
        using ({{ rows }}) as changes
        on {% for column in table.key %}kept.{{ column }} = changes.{{ column }}{{ ' and ' if not loop.last }}{% endfor %}
            {%- if plan %} and kept.usage_date >= {{ cost_attribution.ca_day_literal(plan.first_day) }}{% endif %}
        {% if not table.is_append_only %}
        when matched {% if table.update_if %}and ({{ table.update_if }}) {% endif %}then update set
            {% for column in table.columns if column not in table.key %}{{ column }} = {{ table.get('updates', {}).get(column, 'changes.' ~ column) }}{{ ', ' if not loop.last }}{% endfor %}
        {% endif %}
        when not matched then insert ({{ table.columns | join(', ') }}) values (changes.{{ table.columns | join(', changes.') }})
    {% endif %}
{% endmacro %}


{# The revision for the rows that a statement writes: the real time, but above all that the table has. #}
{% macro ca_new_revision(name=none) -%}
    {%- set now, table = cost_attribution.ca_run_started_ms(), cost_attribution.ca_built_relation(name or model.name) -%}
    {%- if table -%}
        (select greatest({{ now }}, coalesce(max(revision), 0) + 1) from {{ table }})
    {%- else -%}
        {{ now }}
    {%- endif -%}
{%- endmacro %}
