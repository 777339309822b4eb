{# A closed month is compared with the source cell by cell. A cell is one workload's use of one thing
   on one day, in one version of the month. `months` are those of ca_closing_months(). #}
{% macro ca_cell_grain() %}
    {% do return(['closing_id', 'usage_date', 'resource_id', 'service', 'sku', 'unit', 'remainder']) %}
{% endmacro %}


{% macro ca_cell_descriptions() %}
    {% do return(['workload_key', 'listed_tags', 'match_key', 'resource_name', 'item_name'] + cost_attribution.ca_cell_owner_columns()) %}
{% endmacro %}


{# A rule with dates gives an owner only for a period. #}
{% macro ca_cell_owner_columns() %}
    {% do return(cost_attribution.ca_billed_owner_columns() + ['owner_first_date', 'owner_last_date']) %}
{% endmacro %}


{# A query for today's priced usage of each version that `is_planned` by this run, or of each that is not. #}
{% macro ca_todays_cells(months, is_planned) %}
    {% set rows %}
        select
            versions.*, workload_key, listed_tags, remainder, owner_source, owner_first_date, owner_last_date,
            {{ cost_attribution.ca_priced_as_billed() }}
        from {{ ref('int_cost_attribution__priced_usage') }} as used
        left join (select workload_key, tags as listed_tags from {{ ref('int_cost_attribution__workloads') }}) as workloads using (workload_key)
        inner join ({{ cost_attribution.ca_month_versions(months, is_planned) }}) as versions
            on {{ cost_attribution.ca_month_of('usage_date') }} = versions.usage_month
        where unit is not null
    {% endset %}
    {% do return(cost_attribution.ca_with_cell_keys(rows)) %}
{% endmacro %}


{# A query for what the archive has of each version that an earlier run stored. #}
{% macro ca_stored_cells(months) %}
    {% set archive = cost_attribution.ca_built_relation('cost_attribution__archive_closed_usage') %}
    {% set columns = cost_attribution.ca_closed_usage_table().columns %}
    {% set rows %}
        select versions.*, stored.{{ columns | reject('eq', 'closing_id') | join(', stored.') }}
        from {{ archive or '(' ~ cost_attribution.ca_literal_rows(columns, []) ~ ')' }} as stored
        inner join ({{ cost_attribution.ca_month_versions(months, false) }}) as versions
            on stored.closing_id = versions.closing_id and {{ cost_attribution.ca_month_of('stored.usage_date') }} = versions.usage_month
    {% endset %}
    {% do return(cost_attribution.ca_with_cell_keys(rows)) %}
{% endmacro %}


{# A query for those versions, with which of today's listed tags each had too. #}
{% macro ca_month_versions(months, is_planned) %}
    {% set tag_keys, rows = cost_attribution.ca_listed_tag_keys(), [] %}
    {% set columns = {'usage_month': 'date', 'closing_id': 'bigint'} %}
    {% for key in tag_keys %}
        {% do columns.update({'has_key_' ~ loop.index: 'boolean'}) %}
    {% endfor %}
    {% for month, state in months.items() %}
        {% for version in state.versions if version.is_planned == is_planned %}
            {% set row = [month, version.closing_id] %}
            {% for key in tag_keys %}
                {% do row.append(key in version.terms.tag_keys) %}
            {% endfor %}
            {% do rows.append(row) %}
        {% endfor %}
    {% endfor %}
    {% do return(cost_attribution.ca_literal_rows(columns, rows)) %}
{% endmacro %}


{# Other tags may be listed now than then, so workloads are matched by the tags that both lists have. #}
{% macro ca_with_cell_keys(rows) -%}
    {%- set common = [cost_attribution.ca_stored_workload_key('workload_key'), "''"] -%}
    {%- for key in cost_attribution.ca_listed_tag_keys() -%}
        {%- do common.append('case when has_key_' ~ loop.index ~ ' then ' ~ cost_attribution.ca_object_text(cost_attribution.ca_parse_object('listed_tags'), key) ~ ' end') -%}
    {%- endfor -%}
    {%- set cell = [cost_attribution.ca_date_number('usage_date'), 'match_key'] + cost_attribution.ca_cell_grain() | reject('eq', 'usage_date') | list -%}
    select *, {{ cost_attribution.ca_key_of(cell) }} as cell_key
    from (select *, {{ cost_attribution.ca_key_of(common) }} as match_key from ({{ rows }}) as cells) as matched
{%- endmacro %}
