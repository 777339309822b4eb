{#
    How each tool marks its queries. The first format that fits a query counts.

    places     where to look: the query's `text`, the JSON of its `tags` or labels, or its `client`, in lower case
    marker     what the tool's part starts with. The part runs to the end of that line.
    has        what else the part must contain
    assets     [kind, a regular expression whose one group is the id], the most telling first
#}
{% macro ca_tool_formats() %}
    {% set id = '": ?"?([0-9A-Za-z_-]{1,64})"' %}
    {% set number = '"?: ?"?([0-9]{1,18})' %}
    {# In Sigma's URL the id ends the part after the kind, and a title may come before it. #}
    {% set sigma = [] %}
    {% for kind in ['workbook', 'report', 'data-model'] %}
        {% do sigma.append([kind | replace('-', '_'), '/' ~ kind ~ '/[^"?#/]*-([0-9A-Za-z]{16,32})["?#/]']) %}
        {% do sigma.append([kind | replace('-', '_'), '/' ~ kind ~ '/([0-9A-Za-z]{16,32})["?#/]']) %}
    {% endfor %}
    {% set lightdash = [['dashboard', '"dashboard_uuid' ~ id], ['chart', '"chart_uuid' ~ id]] %}
    {% set mode = [['report', '/reports/([0-9a-f]{6,32})']] %}
    {% do return([
        {'tool': 'looker', 'places': ['text'], 'marker': '-- Looker Query Context'},
        {'tool': 'looker', 'places': ['tags'], 'marker': '"looker-'},
        {'tool': 'hex', 'places': ['text'], 'marker': '-- Hex query metadata', 'assets': [['project', '"project_id' ~ id]]},
        {'tool': 'sigma', 'places': ['text'], 'marker': '-- Sigma Σ', 'assets': sigma},
        {'tool': 'sigma', 'places': ['tags'], 'marker': 'Sigma Σ', 'assets': sigma},
        {'tool': 'mode', 'places': ['text'], 'marker': '-- {"', 'has': 'modeanalytics.com', 'assets': mode},
        {'tool': 'mode', 'places': ['text'], 'marker': '-- {"', 'has': 'app.mode.com', 'assets': mode},
        {'tool': 'metabase', 'places': ['text'], 'marker': '-- Metabase::', 'assets': [['dashboard', 'dashboardID' ~ number], ['question', 'cardID' ~ number]]},
        {'tool': 'metabase', 'places': ['text'], 'marker': '-- Metabase\n'},
        {'tool': 'metabase', 'places': ['text'], 'marker': '-- {', 'has': '"Metabase"', 'assets': [['dashboard', 'dashboardId' ~ number], ['question', 'cardId' ~ number]]},
        {'tool': 'airflow', 'places': ['tags'], 'marker': '"airflow-dag"'},
        {'tool': 'airflow', 'places': ['tags'], 'marker': '"airflow-task"'},
        {'tool': 'coalesce', 'places': ['tags'], 'marker': '"coalesce":'},
        {'tool': 'fivetran', 'places': ['client'], 'marker': 'fivetran'},
        {'tool': 'tableau', 'places': ['tags', 'text'], 'marker': '"tableau-query-origins"', 'assets': [['workbook', '"workbook-luid' ~ id], ['dashboard', '"dashboard-luid' ~ id]]},
        {'tool': 'lightdash', 'places': ['tags'], 'marker': '', 'has': '"organization_uuid"', 'assets': lightdash},
        {'tool': 'lightdash', 'places': ['text'], 'marker': '-- {', 'has': '"organization_uuid"', 'assets': lightdash},
        {'tool': 'looker_studio', 'places': ['tags'], 'marker': '', 'has': '"looker_studio', 'assets': [
            ['report', '"looker_studio_report_id' ~ id], ['data_source', '"looker_studio_datasource_id' ~ id],
        ]},
        {'tool': 'connected_sheets', 'places': ['tags'], 'marker': '"sheets_trigger"'},
        {'tool': 'powerbi', 'places': ['tags'], 'marker': '"PowerQuery"'},
        {'tool': 'powerbi', 'places': ['tags'], 'marker': '"@@powerbi'},
        {'tool': 'airbyte', 'places': ['client'], 'marker': 'airbyte'},
        {'tool': 'hightouch', 'places': ['client'], 'marker': 'hightouch'},
    ]) %}
{% endmacro %}


{% macro ca_known_tools() %}
    {% do return((['dbt', 'databricks'] + cost_attribution.ca_tool_formats() | map(attribute='tool') | list) | unique | list) %}
{% endmacro %}


{#
    What sent a query: its asset's id, as tool:kind:id, or only the tool's name, or null. One value
    holds both, so that the text is searched once. Nothing else of the tool's comment is kept.
#}
{% macro ca_sender(text, tags, client) -%}
    {%- set places = {'text': text, 'tags': tags, 'client': 'lower(' ~ client ~ ')'} -%}
    case
    {%- for format in cost_attribution.ca_tool_formats() %}
        {%- for place in format.places %}
            {%- set marker = cost_attribution.ca_text_literal(format.marker) -%}
            {%- set part = cost_attribution.ca_text_part(cost_attribution.ca_text_after_last(places[place], marker), 'chr(10)', 1)
                if place == 'text' else places[place] %}
        when {{ places[place] }} like {{ cost_attribution.ca_text_literal('%' ~ (format.marker or format.has) ~ '%') }}
            {%- if format.marker and format.has %} and {{ part }} like {{ cost_attribution.ca_text_literal('%' ~ format.has ~ '%') }}{% endif %}
        then {{ cost_attribution.ca_first_asset(part, format.tool, format.get('assets', []), cost_attribution.ca_text_literal(format.tool)) }}
        {%- endfor %}
    {%- endfor %}
    end
{%- endmacro %}


{# The id of the first of a tool's `assets` that `part` names, else `otherwise`. #}
{% macro ca_first_asset(part, tool, assets, otherwise) %}
    {% set choices = [] %}
    {% for kind, pattern in assets %}
        {% do choices.append("'" ~ tool ~ ':' ~ kind ~ ":' || " ~ cost_attribution.ca_last_match(part, pattern)) %}
    {% endfor %}
    {% do return('coalesce(' ~ (choices + [otherwise]) | join(', ') ~ ')' if choices else otherwise) %}
{% endmacro %}


{% macro ca_asset_of(sender) -%}
    case when {{ sender }} like '%:%' then {{ sender }} end
{%- endmacro %}


{# The tool's own id in an asset's. Metabase numbers its questions apart, so a bare number is a dashboard's. #}
{% macro ca_own_id(asset_id) -%}
    case when {{ asset_id }} not like 'metabase:question:%' then {{ cost_attribution.ca_text_after_last(asset_id, "':'") }} end
{%- endmacro %}
