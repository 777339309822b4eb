{# The tools that show data to people. A timer of any other known tool moves data that something may need. #}
{% macro ca_dashboard_tools() %}
    {% do return([
        'connected_sheets', 'hex', 'lightdash', 'looker', 'looker_studio', 'metabase', 'mode', 'powerbi', 'sigma', 'tableau',
    ]) %}
{% endmacro %}


{# What a timer would refresh: an asset, or else a pattern. #}
{% macro ca_series_id() %}
    {% do return('coalesce(asset_id, pattern_id)') %}
{% endmacro %}


{# Whether an hour is in the row of `quiet_hours`. All are, where no working day is known. #}
{% macro ca_is_quiet_hour(hour_number) -%}
    mod({{ hour_number }} - coalesce(first_quiet_hour, 0), 24) < quiet_hour_count
{%- endmacro %}
