{# Of the CTE `changes`, the pattern that has `explained` most of each change, if that is at least a fifth. #}
{% macro ca_main_pattern(changes, keys) -%}
    select {{ keys }}, pattern_id
    from (
        select *, row_number() over (partition by {{ keys }} order by round(explained, 6) desc, pattern_id) as place
        from {{ changes }}
        where round(explained, 6) >= 0.2
    ) as patterns_in_order
    where place = 1
{%- endmacro %}
