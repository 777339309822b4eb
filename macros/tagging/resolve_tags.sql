{#
    All of a node that decides its tags: {'group', 'meta', 'own_config'}.

    `node` is the comment's node or an entry of `graph`, and `run` is from ca_tagging_run(). The
    query comment has no `var`, `adapter`, `graph` or `exceptions`, so tagging may use none of them.
#}
{% macro ca_tag_inputs(node, run) %}
    {% set all_meta = cost_attribution.ca_node_meta(node) %}
    {% set meta = {} %}
    {% for name in all_meta if name in run['hierarchy'] or (name is string and name[:9] == 'cost_tag_') %}
        {% do meta.update({name: all_meta[name]}) %}
    {% endfor %}

    {# On Databricks the comment overwrites `query_tags`, after saving the node's own. #}
    {% set config = node.config.extra | default(node.config) %}
    {% set own_config = config.get(run.get('saved_config', ''), config.get(run['own_config'])) if run['own_config'] else none %}
    {% set own_config = run['read_config'](own_config) if own_config and run.get('read_config') else own_config %}

    {# A test's `group` is its parent's, whose `meta` may outrank it. #}
    {% set group = cost_attribution.ca_node_config(node, 'group') or (node.resource_type != 'test' and node.group) %}
    {% do return({'group': group or none, 'meta': meta, 'own_config': own_config or none}) %}
{% endmacro %}


{#
    A node's tags, or with no node the run's: {'tags': {key: text}, 'levels': {key: the level that
    set it}, 'written': {key: the key and value of a tag that was written without this package},
    'own_config': the node's config for such tags}. `extra` are fields that never replace a tag.

    A value that looks like a secret is in `secrets`, as {key: (level, text)}. It is a tag only where
    the user would send it without this package.
#}
{% macro ca_resolve_tags(node, run, extra=none) %}
    {% set inputs = cost_attribution.ca_tag_inputs(node, run) if node else {'group': none, 'meta': {}, 'own_config': none} %}
    {% set teams_by_level = {} %}
    {% set layers = run['layers'] + [('group', {'team': inputs['group']} if inputs['group'] else {}), ('meta', inputs['meta'])] %}
    {% if inputs['own_config'] %}
        {% set layers = layers + [('native', cost_attribution.ca_own_tags(inputs['own_config'], run['own_config']))] %}
    {% endif %}
    {% if extra %}
        {% set layers = layers + [('extra', cost_attribution.ca_own_tags(extra, 'comment'))] %}
    {% endif %}

    {% set tags, levels, written, secrets = {}, {}, {}, {} %}
    {% for level, values in layers %}
        {% for name, value in values.items() %}
            {% set key = name if name in run['hierarchy'] else cost_attribution.ca_tag_key(name, level) %}
            {% set text = value if value is string else cost_attribution.ca_hierarchy_text(value) if key in run['hierarchy'] else cost_attribution.ca_tag_text(value) %}
            {% set text = cost_attribution.ca_without_credentials(text, is_url=true) if '://' in text or key[-3:] == 'url' else text %}
            {% set is_secret = level != 'default' and text | length > 6 and cost_attribution.ca_looks_like_secret(key, text) %}
            {% do secrets.update({key: (level, text)}) if is_secret %}
            {% set is_own = level in ('profile', 'native', 'extra') %}
            {% set is_taken = level == 'extra' and (key in tags or (key in run['facts'] and key != 'pull_request')) %}
            {% set is_withheld = is_secret and level not in ('profile', 'native') %}
            {% if (text | trim or (is_own and key not in run['hierarchy'])) and not is_taken and not is_withheld %}
                {% do tags.update({key: text}) %}
                {% do levels.update({key: level}) %}
                {% do written.update({key: {'key': name | string, 'value': value}}) if is_own else written.pop(key, none) %}
            {% endif %}
        {% endfor %}
        {% do teams_by_level.update({level: tags.get('team')}) %}
    {% endfor %}

    {# A cost center stays with the team that it was given with. #}
    {% set its_team = teams_by_level.get(levels.get('cost_center', '')) %}
    {% set has_left_its_team = its_team and its_team | trim | lower != tags['team'] | trim | lower %}
    {% if has_left_its_team and levels['cost_center'] == 'profile' %}
        {# The user's own tag is still sent. The payload lists it among the defaults, which bill nobody. #}
        {% do written['cost_center'].update(is_default=true) %}
    {% elif has_left_its_team %}
        {% do [tags.pop('cost_center'), levels.pop('cost_center')] %}
    {% endif %}
    {% do return({'tags': tags, 'levels': levels, 'written': written, 'own_config': inputs['own_config'], 'secrets': secrets}) %}
{% endmacro %}


{# A copy of `tags`, or of a payload, without the secrets of the user's own channel. #}
{% macro ca_without_secrets(tags, resolved) %}
    {% set kept = cost_attribution.ca_merged(tags, {}) %}
    {% for key, secret in resolved['secrets'].items() if tags.get(key) == secret[1] %}
        {% do kept.pop(key) %}
    {% endfor %}
    {% do return(kept) %}
{% endmacro %}


{# A tag of the hierarchy has one value. A list of one is that value, and several set nothing. #}
{% macro ca_hierarchy_text(value) %}
    {% set plain = cost_attribution.ca_json_safe(value) if value is defined else none %}
    {% set is_list = plain is sequence and plain is not string and plain is not mapping %}
    {% if is_list and plain | length == 1 %}
        {% do return(cost_attribution.ca_hierarchy_text(plain[0])) %}
    {% endif %}
    {% do return('' if is_list or plain is mapping else cost_attribution.ca_tag_text(plain)) %}
{% endmacro %}


{# The payload's key for a tag. One that was written without this package keeps its key if it can. #}
{% macro ca_tag_key(name, level) %}
    {% if level in ('meta', 'environment') %}
        {% do return(cost_attribution.ca_legal_key(name[9:] if level == 'meta' and name[:9] == 'cost_tag_' else name)) %}
    {% endif %}
    {% do return(cost_attribution.ca_legal_key(name) if name in cost_attribution.ca_reserved_keys() else name | string) %}
{% endmacro %}


{# Tags that were written without this package. A plain string is kept under `name`. #}
{% macro ca_own_tags(value, name) %}
    {% set tags = cost_attribution.ca_as_mapping(value) %}
    {% do return({name: value} if tags is none else tags) %}
{% endmacro %}


{% macro ca_node_meta(node) %}
    {% set meta = {} %}
    {% for level in ([node.source_meta, node.meta] if node.resource_type == 'source' else []) + [node.config.get('meta')] if level is mapping %}
        {% do meta.update(level) %}
    {% endfor %}
    {% do return(meta) %}
{% endmacro %}


{# A config is asked only for keys that it has: otherwise dbt warns if `meta` has one of that name. #}
{% macro ca_node_config(node, name) %}
    {% do return(node.config[name] if name in node.config else none) %}
{% endmacro %}
