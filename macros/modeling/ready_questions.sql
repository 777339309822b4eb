{#
    The end of a ready question: the `texts` and `numbers` of the CTE `answer`, by `first` descending.

    `dbt show` prints six columns and cuts a value at 20 characters. So there a node's id is shortened,
    and a long text goes on in the rows below.
#}
{% macro ca_printed_answer(texts, numbers, first) -%}
    {%- set order = ([first ~ ' desc nulls last'] + texts) | join(', ') -%}
    {%- set width = 20 -%}
    {%- if flags.WHICH != 'show' or invocation_args_dict.get('output') == 'json' -%}
        select {{ (texts + numbers) | join(', ') }} from answer order by {{ order }}
    {%- else -%}
        select
            {%- for column in texts %}
            substr({{ column }}, line_number * {{ width }} + 1, {{ width }}) as {{ column }},
            {%- endfor %}
            {%- for column in numbers %}
            case when line_number = 0 then {{ column }} end as {{ column }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (
            select
                {%- for column in texts %}
                {{ cost_attribution.ca_short_node_id(column) if column == 'node_id' else column }} as {{ column }},
                {%- endfor %}
                {{ numbers | join(', ') }},
                row_number() over (order by {{ order }}) as place
            from answer
        ) as ranked
        cross join ({{ cost_attribution.ca_literal_rows({'line_number': 'bigint'}, range(16) | batch(1) | list) }}) as line_numbers
        where line_number = 0
            {%- for column in texts %} or length(ranked.{{ column }}) > line_number * {{ width }}{% endfor %}
        order by place, line_number
    {%- endif -%}
{%- endmacro %}


{# The last 30 days that the marts have, as in the report. The clock can be a day or more ahead of them. #}
{% macro ca_in_last_30_days(date='usage_date') -%}
    {{ cost_attribution.ca_date_number(date) }} > (
        select {{ cost_attribution.ca_date_number('max(known_days.usage_date)') }} - 30
        from {{ cost_attribution.ca_mart('daily_costs') }} as known_days
    )
{%- endmacro %}


{# orders for this project's model, seed.people for its seed, and the whole id for any other's node. #}
{% macro ca_short_node_id(node_id) -%}
    replace(replace({{ node_id }}, 'model.{{ project_name }}.', ''), '.{{ project_name }}.', '.')
{%- endmacro %}


{# A row's team, or what a statement has in its place. #}
{% macro ca_team_or_remainder() -%}
    coalesce(team, case when category in ('idle', 'unattributed') then concat('(', category, ')') else '(unowned)' end)
{%- endmacro %}


{# Under `dbt show`, prints all rows of `rules_to_write` as YAML, which a table would cut. #}
{% macro ca_print_rules(query) %}
    {% if execute and flags.WHICH == 'show' and invocation_args_dict.get('output') != 'json' %}
        {% set lines = [] %}
        {% for row in cost_attribution.ca_fetch_rows(query) %}
            {% set service = row.service if row.match_field != 'service' else none %}
            {% do lines.extend([
                '    - name: ' ~ cost_attribution.ca_yaml_pattern([row.match_field, row.match_pattern, service] | select | join(' ')),
                '      match: {' ~ row.match_field ~ ': ' ~ cost_attribution.ca_yaml_pattern(row.match_pattern)
                    ~ (', service: ' ~ cost_attribution.ca_yaml_pattern(service) if service else '') ~ '}',
                '      set: {team: TODO}  # ' ~ ('no price' if row.total_cost is none else '%.2f ' % (row.total_cost | string | float) ~ cost_attribution.ca_setting('currency')),
            ]) %}
        {% endfor %}
        {% do print('    # Add these at the end of cost_attribution_rules, in this order, and name each team.\n' ~ lines | join('\n')) if lines %}
    {% endif %}
    {% do return('') %}
{% endmacro %}


{# A quoted pattern. A wildcard stands for what YAML cannot hold, and for what dbt would take for Jinja. #}
{% macro ca_yaml_pattern(text) %}
    {% do return("'" ~ modules.re.sub('[{\\x00-\\x1f\\x7f-\\x9f\\u2028\\u2029]', '*', text) | replace("'", "''") ~ "'") %}
{% endmacro %}
