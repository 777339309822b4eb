{# The condition that joins `owners` to a table with workload_key and usage_date. #}
{% macro ca_is_owner_of(table) -%}
    {{ table }}.workload_key = owners.workload_key and {{ table }}.usage_date between owners.first_date and owners.last_date
{%- endmacro %}


{# Whether a row matches a rule, whatever the rule's dates. #}
{% macro ca_rule_condition(rule) %}
    {% set subjects, conditions = cost_attribution.ca_merged(rule.match, {}), [] %}
    {% for key, patterns in rule.tags.items() %}
        {% do subjects.update({'lower(' ~ cost_attribution.ca_object_text('tags_object', key) ~ ')': patterns}) %}
    {% endfor %}
    {% for subject, patterns in subjects.items() %}
        {% set choices = [] %}
        {% for pattern in patterns %}
            {% do choices.append(cost_attribution.ca_matches_pattern(subject, pattern)) %}
            {% do choices.append(cost_attribution.ca_matches_pattern('own_id', pattern)) if subject == 'asset_id' %}
        {% endfor %}
        {% do conditions.append('(' ~ choices | join(' or ') ~ ')') %}
    {% endfor %}
    {% do return(conditions | join(' and ') or 'true') %}
{% endmacro %}


{# The number of the first rule with no dates that a row matches, or null. #}
{% macro ca_first_undated_rule(rules) -%}
    {%- set branches = [] -%}
    {%- for rule in rules -%}
        {%- do branches.append('when ' ~ cost_attribution.ca_rule_condition(rule) ~ ' then ' ~ loop.index) if not (rule['from'] or rule.until) -%}
    {%- endfor -%}
    {{ 'case\n' ~ branches | join('\n') ~ '\nend' if branches else cost_attribution.ca_null_as('bigint') }}
{%- endmacro %}


{# The numbers of all the rules with dates that a row matches, each after a comma. #}
{% macro ca_matching_dated_rules(rules) -%}
    {%- set parts = ["''", "''"] -%}
    {%- for rule in rules -%}
        {%- do parts.append('case when ' ~ cost_attribution.ca_rule_condition(rule) ~ " then '," ~ loop.index ~ "' else '' end") if rule['from'] or rule.until -%}
    {%- endfor -%}
    concat({{ parts | join(',\n') }})
{%- endmacro %}


{# The days that stand for the start and the end of time. #}
{% macro ca_all_time() %}
    {% do return({'first': 0, 'last': 99999}) %}
{% endmacro %}


{# The numbers of a rule's first and last day. #}
{% macro ca_rule_days(rule) %}
    {% set all_time = cost_attribution.ca_all_time() %}
    {% do return([
        cost_attribution.ca_date_to_day(rule['from']) if rule['from'] else all_time['first'],
        cost_attribution.ca_date_to_day(rule.until) if rule.until else all_time['last'],
    ]) %}
{% endmacro %}


{# The rules as a table. #}
{% macro ca_rule_rows(rules) %}
    {% set rows, keys = [], cost_attribution.ca_hierarchy_keys() %}
    {% for rule in rules %}
        {% set row = [loop.index, rule.name, rule.override, 'asset_id' in rule.match] + cost_attribution.ca_rule_days(rule) %}
        {% for key in keys %}
            {% do row.append(rule.set.get(key)) %}
        {% endfor %}
        {% do rows.append(row) %}
    {% endfor %}
    {% set columns = {'rule_number': 'bigint', 'rule_name': 'text', 'overrides': 'boolean', 'names_asset': 'boolean', 'first_day': 'bigint', 'last_day': 'bigint'} %}
    {% do return(cost_attribution.ca_literal_rows(cost_attribution.ca_merged(columns, cost_attribution.ca_each_key_as(keys, 'text')), rows)) %}
{% endmacro %}


{# The cost center that cost_attribution_cost_centers gives a team, or null. #}
{% macro ca_implied_cost_center(team) -%}
    {%- for name, cost_center in cost_attribution.ca_setting('cost_centers').items() -%}
        {{ 'case ' ~ cost_attribution.ca_name_key(team) if loop.first }}
            when {{ cost_attribution.ca_name_key(cost_attribution.ca_text_literal(name)) }} then {{ cost_attribution.ca_text_literal(cost_center) }}
        {{- ' end' if loop.last }}
    {%- else -%}
        {{ cost_attribution.ca_null_as('text') }}
    {%- endfor -%}
{%- endmacro %}


{# What two spellings of a team or a cost center have in common. #}
{% macro ca_name_key(name) -%}
    lower(trim({{ name }}))
{%- endmacro %}


{# A cost center belongs with the team that it was given with, and never goes to another. #}
{% macro ca_cost_center_if_for(team, cost_center, its_team) -%}
    case when coalesce({{ cost_attribution.ca_name_key(its_team) }} = {{ cost_attribution.ca_name_key(team) }}, true) then {{ cost_center }} end
{%- endmacro %}
