{# {key: column} for each tag column, as the intermediate models name it: tag_1, tag_2 and so on. #}
{% macro ca_tag_columns() %}
    {% set columns = {} %}
    {% for key in cost_attribution.ca_setting('tag_columns') %}
        {% do columns.update({key: 'tag_' ~ loop.index}) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# The columns of `owners` that say whose a workload is. #}
{% macro ca_owner_keys() %}
    {% do return(cost_attribution.ca_hierarchy_keys() + cost_attribution.ca_tag_columns().values() | list) %}
{% endmacro %}


{# Those columns of `table` as a mart's select list, where each tag has the name that the user chose. #}
{% macro ca_owner_columns(table) -%}
    {{ table }}.{{ cost_attribution.ca_hierarchy_keys() | join(', ' ~ table ~ '.') }}
    {%- for name in cost_attribution.ca_setting('tag_columns').values() -%}
        , {{ table }}.tag_{{ loop.index }} as {{ cost_attribution.ca_quoted_column(name) }}
    {%- endfor -%}
{%- endmacro %}


{# Usage that no query explains keeps its own category, unless it belongs to a node's relation. #}
{% macro ca_ledger_category(usage, owners) -%}
    case
        when {{ usage }}.remainder is null or {{ owners }}.node_id is not null then coalesce({{ owners }}.category, 'other_query')
        else {{ usage }}.remainder
    end
{%- endmacro %}
