{# What a key of `meta` is: {'key': the tag it sets}, {'meant': the key it looks like}, or none. #}
{% macro ca_meta_role(name, check) %}
    {% if name not in check.meta_roles %}
        {% set probe = {'resource_type': 'model', 'config': {'meta': {name: 'x'}}} %}
        {% set prefixed = modules.re.fullmatch('(?i)\\s*cost[-_ ]?tags?[-_ .:]+(.+)', name | string) %}
        {% set meant = cost_attribution.ca_legal_key(prefixed[1]) if prefixed else cost_attribution.ca_key_meant(name, check.policy_keys) %}
        {% if cost_attribution.ca_tag_inputs(probe, check.run).meta %}
            {% set role = {'key': cost_attribution.ca_tag_key(name, 'meta')} %}
        {% elif meant %}
            {% set role = {'meant': cost_attribution.ca_meta_key(meant)} %}
        {% elif cost_attribution.ca_bare_letters(name) in ('costtag', 'costtags', 'costattribution') %}
            {% set role = {'meant': 'cost_tag_<key>'} %}
        {% else %}
            {% set role = none %}
        {% endif %}
        {% do check.meta_roles.update({name: role}) %}
    {% endif %}
    {% do return(check.meta_roles[name]) %}
{% endmacro %}


{#
    Tags as they were written, weakest first. Each has its `level`, the `config` and `name` under
    which it is written, its `value`, the key that was `asked` for, and the `key` that it gets.
#}
{% macro ca_written_tags(values, config, level) %}
    {% set written = [] %}
    {% for name, value in values.items() %}
        {% do written.append({
            'level': level, 'config': config, 'name': name, 'value': value, 'key': cost_attribution.ca_tag_key(name, level),
            'asked': name[9:] if level == 'meta' and name[:9] == 'cost_tag_' else name | string,
        }) %}
    {% endfor %}
    {% do return(written) %}
{% endmacro %}


{% macro ca_written_run_tags(run) %}
    {% set written = [] %}
    {% for level, values in run.layers if level != 'default' %}
        {% do written.extend(cost_attribution.ca_written_tags(values, level, level)) %}
    {% endfor %}
    {% do return(written) %}
{% endmacro %}


{% macro ca_written_node_tags(group, check) %}
    {% set inputs, config = cost_attribution.ca_tag_inputs(group.nodes[0], check.run), check.run.own_config %}
    {% do return(
        cost_attribution.ca_written_tags(inputs.meta, 'meta', 'meta')
        + (cost_attribution.ca_written_tags(cost_attribution.ca_own_tags(inputs.own_config, config), config, 'native') if inputs.own_config else [])
    ) %}
{% endmacro %}
