{# The general vars and every warehouse's own. One project can have targets on several. #}
{% macro ca_all_setting_definitions() %}
    {% set definitions = cost_attribution.ca_setting_definitions() %}
    {% for warehouse in cost_attribution.ca_supported_warehouses() %}
        {% do definitions.update(cost_attribution['ca_' ~ warehouse ~ '_settings']()) %}
    {% endfor %}
    {% do return(definitions) %}
{% endmacro %}


{# {setting: the first thing that is wrong with it} #}
{% macro ca_setting_errors() %}
    {% set definitions, found = cost_attribution.ca_all_setting_definitions(), {} %}
    {% for name, definition in definitions.items() %}
        {% set errors = [] %}
        {% do cost_attribution.ca_read_setting(name, definition, errors) %}
        {% do cost_attribution.ca_find_setting_typo(name, definition, errors) %}
        {% do found.update({name: errors[0]} if errors else {}) %}
    {% endfor %}
    {% for name, reason in ({} if found else cost_attribution.ca_settings_against_facts()).items() %}
        {% do found.update({name: cost_attribution.ca_setting_error(name, definitions[name], reason)}) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# {setting: what is wrong with it}, where only the warehouses' facts can tell. #}
{% macro ca_settings_against_facts() %}
    {% set found, names, errors = {}, ['invoices'], [] %}
    {% for warehouse in cost_attribution.ca_supported_warehouses() %}
        {% set facts = cost_attribution.ca_warehouse_facts(warehouse) %}
        {% do names.extend(facts.get('views') or facts.tables | list) %}
    {% endfor %}
    {% do cost_attribution.ca_read_mapping(cost_attribution.ca_setting('sources'), names | unique | list, errors) %}
    {% do found.update({'sources': errors[0]} if errors else {}) %}

    {% set facts = cost_attribution.ca_warehouse_facts() %}
    {% if facts.list_prices_are_net and facts.price_table in facts.tables and not facts.tables[facts.price_table].is_off %}
        {% for entry in cost_attribution.ca_setting('prices') if entry.discount and entry.unit in facts.units %}
            {% do found.update(prices='the prices of ' ~ facts.price_table ~ ' are already discounted, so remove the discount') %}
        {% endfor %}
    {% endif %}
    {% do return(found) %}
{% endmacro %}


{# Macros cannot list vars, so look for the likely typos of a setting's name. #}
{% macro ca_find_setting_typo(name, definition, errors) %}
    {% set right = 'cost_attribution_' ~ name %}
    {% set typos = [right ~ 's', right | replace('_', '-'), 'cost_attribution__' ~ name] %}
    {% for at in range(right | length) %}
        {% do typos.append(right[:at] ~ right[at + 1:]) %}
        {% do typos.append(right[:at] ~ right[at] ~ right[at:]) %}
        {% do typos.append(right[:at] ~ right[at + 1:at + 2] ~ right[at] ~ right[at + 2:]) %}
    {% endfor %}
    {% for typo in typos if typo != right and var.has_var(typo) %}
        {% do errors.append(
            'The var ' ~ typo ~ ' is not a setting. Did you mean ' ~ right ~ '?\n\n  ' ~ right ~ ': ' ~ definition.example ~ '\n'
        ) %}
    {% endfor %}
{% endmacro %}


{# Where vars under the root project's name cannot be seen, a user can tell from this that theirs are not read. #}
{% macro ca_log_visible_settings() %}
    {% if cost_attribution.ca_is_building() and adapter.config is not defined %}
        {% set names = [] %}
        {% for name in cost_attribution.ca_all_setting_definitions() if cost_attribution.ca_given_var('cost_attribution_' ~ name) not in (none, '') %}
            {% do names.append(name) %}
        {% endfor %}
        {% do cost_attribution.ca_log(
            'the settings in use are: ' ~ (names | join(', ') or 'none') ~ '. This dbt does not show a package the vars under `'
            ~ project_name ~ ':`, so move any from there to directly under `vars:`.'
        ) %}
    {% endif %}
{% endmacro %}


{# Stops the run on any bad setting, before the first model writes. #}
{% macro ca_check_settings() %}
    {% for error in (cost_attribution.ca_setting_errors().values() if cost_attribution.ca_is_building() else []) %}
        {% do exceptions.raise_compiler_error(error) %}
    {% endfor %}
{% endmacro %}
