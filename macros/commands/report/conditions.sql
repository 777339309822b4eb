{# Pieces of the report's SQL. `scope` holds the period, the filters, the limits and the unit. #}

{# Cost or, when nothing has a price, the quantity of the scope's unit. #}
{% macro ca_report_amount(scope) -%}
    {%- if scope.unit -%}
        case when unit = {{ cost_attribution.ca_text_literal(scope.unit) }} then quantity end
    {%- else -%}
        cost
    {%- endif -%}
{%- endmacro %}


{% macro ca_report_on_days(first, last) -%}
    usage_date between {{ cost_attribution.ca_date_literal(first) }} and {{ cost_attribution.ca_date_literal(last) }}
{%- endmacro %}


{% macro ca_report_during(scope, timestamp) -%}
    {{ timestamp }} >= {{ cost_attribution.ca_timestamp_literal(cost_attribution.ca_date_to_ms(scope.first)) }}
    and {{ timestamp }} < {{ cost_attribution.ca_timestamp_literal(cost_attribution.ca_date_to_ms(scope.last) + cost_attribution.ca_hours_ms(24)) }}
{%- endmacro %}


{% macro ca_report_one_of(column, values) -%}
    {{ column }} in (
        {%- for value in values or [none] %}{{ cost_attribution.ca_text_literal(value) }}{{ ', ' if not loop.last }}{% endfor -%}
    )
{%- endmacro %}


{# A closed month keeps the spelling that a team had then. #}
{% macro ca_report_is_team(teams) -%}
    lower(team) in ({% for team in teams %}lower({{ cost_attribution.ca_text_literal(team) }}){{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# The filters, or those of them that a mart with only these `keys` can apply. #}
{% macro ca_report_filters(scope, keys=none) -%}
    1 = 1
    {%- for key, values in scope.filters.items() if not keys or key in keys %}
        and {{ cost_attribution.ca_report_is_team(values) if key == 'team' else cost_attribution.ca_report_one_of(key, values) }}
    {%- endfor %}
{%- endmacro %}


{% macro ca_report_selection(scope) -%}
    {{ cost_attribution.ca_report_on_days(scope.first, scope.last) }} and {{ cost_attribution.ca_report_filters(scope) }}
{%- endmacro %}


{# A direct service with no node is told apart from compute that no query explains. #}
{% macro ca_report_category() -%}
    case when category = 'unattributed' and service != 'compute' then 'other_service' else category end
{%- endmacro %}
