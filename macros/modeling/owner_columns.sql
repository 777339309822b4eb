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


{# What a node's cost was for: build, test, storage or upkeep. Any other cost is `other`. #}
{% macro ca_cost_type(service, owners) -%}
    {%- set facts = cost_attribution.ca_warehouse_facts() -%}
    case
        when {{ owners }}.node_id is null then 'other'
        when {{ service }} = 'storage' then 'storage'
        when {{ service }} not in ('{{ (facts.shared_services | list + facts.build_services) | join("', '") }}') then 'upkeep'
        when {{ cost_attribution.ca_is_test(owners ~ '.node_id', owners ~ '.materialization') }} then 'test'
        else 'build'
    end
{%- endmacro %}


{% macro ca_is_test(node_id, materialization) -%}
    ({{ materialization }} in ('test', 'unit_test') or {{ node_id }} like 'test.%' or {{ node_id }} like 'unit_test.%')
{%- endmacro %}


{# A row's service, where all that queries share counts as compute. #}
{% macro ca_main_service(service='service') -%}
    case when {{ service }} is null or {{ cost_attribution.ca_is_shared_service(service) }} then 'compute' else {{ service }} end
{%- endmacro %}
