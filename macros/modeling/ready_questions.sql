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


{# orders for this project's model, seed.people for its seed, and the whole id for any other's node. #}
{% macro ca_short_node_id(node_id) -%}
    replace(replace({{ node_id }}, 'model.{{ project_name }}.', ''), '.{{ project_name }}.', '.')
{%- endmacro %}


{# A row's team, or what a statement has in its place. #}
{% macro ca_team_or_remainder() -%}
    coalesce(team, case when category in ('idle', 'unattributed') then concat('(', category, ')') else '(unowned)' end)
{%- endmacro %}
