{# `profile` is the room that is left for the profile's tags, unless the query comment gives their number. #}
{% macro ca_databricks_tagging() %}
    {% do return({
        'own_config': 'query_tags',
        'saved_config': 'cost_attribution_own_query_tags',
        'limits': {'tags': 20, 'automatic': 4, 'profile': 4, 'length': 128},
        'comment': cost_attribution.ca_write_databricks_tags,
        'received': cost_attribution.ca_databricks_received,
    }) %}
{% endmacro %}


{#
    dbt-databricks renders the comment with the live node, and only then reads the node's
    `query_tags` to open its session. Writing them here tags every statement at no cost. Where dbt
    does not show its own config, as in dbt 2, statements keep the adapter's automatic tags.
#}
{% macro ca_write_databricks_tags(node, run, payload, resolved) %}
    {% set extra = node.config.extra if node %}
    {% if extra is mapping %}
        {% do extra.update({
            run.saved_config: resolved.own_config or '', run.own_config: tojson(cost_attribution.ca_encode_databricks(run, payload, resolved)),
        }) %}
    {% endif %}
    {% do return(payload) %}
{% endmacro %}


{% macro ca_databricks_received(node, run, payload, resolved) %}
    {% set kept = {} %}
    {% for key, text in cost_attribution.ca_encode_databricks(run, payload, resolved).items() if cost_attribution.ca_is_databricks_key(key, run.limits) %}
        {% do kept.update({key: text}) %}
    {% endfor %}
    {% do return({'query tags': kept}) %}
{% endmacro %}


{# The server drops a tag with any other key. #}
{% macro ca_is_databricks_key(key, limits) %}
    {% do return(key[:2] != '@@' and modules.re.fullmatch('[^,:/=.\\\\\\t\\r\\n-]{1,' ~ limits.length ~ '}', key) and cost_attribution.ca_valid_unicode(key) == key) %}
{% endmacro %}


{# The node's own tags as it wrote them, and ours in the room that is left. #}
{% macro ca_encode_databricks(run, payload, resolved) %}
    {% set limits, levels = run.limits, resolved.levels %}
    {% set is_accepted = cost_attribution.ca_adapter_accepts(resolved.own_config, limits) %}
    {% set tags = cost_attribution.ca_merged(cost_attribution.ca_as_mapping(resolved.own_config), {}) if is_accepted else {} %}

    {% set repaired, hierarchy, custom = [], [], [] %}
    {% for key in run.hierarchy if key in levels and levels[key] != 'native' %}
        {# A node's tag would override the profile's, which the comment cannot see. #}
        {% do hierarchy.append(('default_' ~ key if levels[key] == 'default' else key, payload[key])) %}
    {% endfor %}
    {% for key, level in levels.items() if level != 'extra' %}
        {% if level != 'native' %}
            {% do custom.append((key, payload[key])) if key not in run.hierarchy and key not in run.job_keys %}
        {% elif not is_accepted %}
            {% do repaired.append((key, payload[key])) %}
        {% elif not cost_attribution.ca_is_databricks_key(key, limits) %}
            {% do custom.append((key, payload[key])) %}
        {% endif %}
    {% endfor %}
    {% if payload.materialized == 'metric_view' and 'feature' not in payload %}
        {% set custom = [('feature', 'metric_view')] + custom %}
    {% endif %}

    {# The node's own tags may use the room kept for the profile, as they could without us. #}
    {% set repaired = repaired[:limits.tags - limits.automatic] %}
    {% set room = [limits.tags - limits.automatic - limits.profile - tags | length - repaired | length, 0] | max %}
    {% set packed = cost_attribution.ca_pack_databricks_facts(payload, tags | list + (repaired + hierarchy[:[room - 1, 0] | max]) | map('first') | list, limits) %}
    {% set ours = [('dbt_run', packed.dbt_run)] + hierarchy + custom + [('node_id', payload.node_id)]
        + ([('dbt_job', packed.dbt_job)] if packed.dbt_job else []) %}

    {% for key, text in repaired + ours[:room] %}
        {% set legal = key if cost_attribution.ca_is_databricks_key(key, limits) else cost_attribution.ca_free_key(key, payload, tags) %}
        {% if legal not in tags %}
            {% do tags.update({legal: text if key in packed else cost_attribution.ca_escape_databricks(text, limits.length)}) %}
        {% endif %}
    {% endfor %}
    {% do return(tags) %}
{% endmacro %}


{# Whether the adapter would run a node with these `query_tags`. If not, they are repaired. #}
{% macro ca_adapter_accepts(own_config, limits) %}
    {% set tags = cost_attribution.ca_as_mapping(own_config) if own_config is string else none %}
    {% if tags is none or tags | length > limits.tags - limits.automatic %}
        {% do return(false) %}
    {% endif %}
    {% for key, text in tags.items() %}
        {# The adapter escapes these characters, and warns that it did. #}
        {% set escapes = modules.re.findall('[,:\\\\]', text) | length if text is string else 0 %}
        {% if text is not string or key.startswith('@@dbt_') or text | length + escapes > limits.length
            or cost_attribution.ca_valid_unicode(key ~ text) != key ~ text or (escapes and cost_attribution.ca_warnings_are_errors()) %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% do return(true) %}
{% endmacro %}


{# The fields of the two packed tags, which are joined with `|`. Staging unpacks them. #}
{% macro ca_databricks_packs() %}
    {% do return({
        'dbt_run': [
            'cost_tags_version', 'invocation_id', 'node_hash', 'parent_hash', 'node_key_initials',
            'command', 'full_refresh_initial', 'code_hash', 'git_sha',
        ],
        'dbt_job': ['job', 'trigger', 'run_url', 'selector', 'pull_request'],
    }) %}
{% endmacro %}


{# Only `sent_keys` are marked as the node's own: under any other key, history has the profile's tag. #}
{% macro ca_pack_databricks_facts(payload, sent_keys, limits) %}
    {% set fields = cost_attribution.ca_merged(payload, {
        'invocation_id': payload.invocation_id[:36],
        'node_key_initials': payload.node_keys.split('-') | select('in', sent_keys) | map('first') | join,
        'command': payload.get('command', '')[:9],
        'full_refresh_initial': payload.get('full_refresh', '')[:1],
        'pull_request': payload.pull_request if modules.re.fullmatch(cost_attribution.ca_pull_request_pattern(), payload.get('pull_request', '')) else '',
    }) %}
    {% for key, length in [('git_sha', 40), ('job', 64), ('trigger', 24), ('run_url', limits.length * 2)] %}
        {% do fields.update({key: cost_attribution.ca_escape_databricks(payload[key], length, '|') if payload.get(key) else ''}) %}
    {% endfor %}

    {# Half a URL is of no use, and a selector needs room for at least its hash. #}
    {% set room = limits.length - (fields.job ~ fields.trigger ~ fields.pull_request ~ '||||') | length %}
    {% if fields.run_url | length + (cost_attribution.ca_hash_length() + 2 if payload.get('selector') else 0) > room %}
        {% do fields.update(run_url='') %}
    {% endif %}
    {% do fields.update(selector=cost_attribution.ca_escape_databricks(payload.get('selector', ''), room - fields.run_url | length, '|')) %}

    {% set packed = {} %}
    {% for pack, keys in cost_attribution.ca_databricks_packs().items() %}
        {% set values = [] %}
        {% for key in keys %}
            {% do values.append(fields.get(key, '')) %}
        {% endfor %}
        {% do packed.update({pack: values | join('|') if values | join else ''}) %}
    {% endfor %}
    {% do return(packed) %}
{% endmacro %}


{#
    The adapter warns about `,`, `:` and `\`, which fails a node under --warn-error, so in our tags
    they are percent-encoded. `%` itself is encoded only where it would be read as one of them.
#}
{% macro ca_escape_databricks(text, length, separator='') %}
    {% set text = cost_attribution.ca_valid_unicode(text) %}
    {% set escaped = modules.re.sub('%(?=2C|3A|5C|7C|25)', '%25', text) | replace(',', '%2C') | replace(':', '%3A') | replace('\\', '%5C') %}
    {% set escaped = escaped | replace(separator, '%7C') if separator else escaped %}
    {% do return(escaped if escaped | length <= length else cost_attribution.ca_with_hash(escaped, text, length)) %}
{% endmacro %}
