{# {an adapter's config for a node's tags: its warehouse} #}
{% macro ca_own_configs() %}
    {% set configs = {} %}
    {% for warehouse in cost_attribution.ca_supported_warehouses() if cost_attribution.ca_warehouse_tagging(warehouse).own_config %}
        {% do configs.update({cost_attribution.ca_warehouse_tagging(warehouse).own_config: warehouse}) %}
    {% endfor %}
    {% do return(configs) %}
{% endmacro %}


{% macro ca_is_watched_config(name, check) %}
    {% do check.watched_configs.update({name:
        name in cost_attribution.ca_own_configs() or name == 'databricks_tags' or cost_attribution.ca_is_unused_config(name)
        or cost_attribution.ca_meta_role(name, check) is not none and name not in ('meta', 'tags', 'group', 'schema', 'database', 'materialized')
    }) %}
    {% do return(check.watched_configs[name]) %}
{% endmacro %}


{# Configs that people expect to label a statement, and that no adapter reads. #}
{% macro ca_is_unused_config(name) %}
    {% do return(name not in cost_attribution.ca_own_configs() and cost_attribution.ca_bare_letters(name) in (
        'querylabel', 'querylabels', 'joblabel', 'joblabels', 'querytag', 'querytags',
    )) %}
{% endmacro %}


{# Configs that do nothing, or that fail. #}
{% macro ca_config_findings(group, check) %}
    {% set findings = [] %}
    {% set natives = cost_attribution.ca_own_configs() if group.configs else {} %}
    {% set use_meta = 'Put the tags in meta, as in meta: {team: finance, cost_tag_feature: funnel}.' %}
    {% for name, value in group.configs | dictsort %}
        {% set origin = {'level': 'config', 'config': name, 'value': value} %}
        {% if name == check.run.own_config %}
            {% do findings.extend(check.warehouse['own_config'](value, origin) if check.warehouse['own_config'] else []) %}
        {% elif name in natives %}
            {# A DuckDB target takes the place of some warehouse, and nothing says which. #}
            {% do findings.extend([cost_attribution.ca_finding(
                'wrong-warehouse-config', name,
                name ~ ' is a config of ' ~ cost_attribution.ca_warehouse_title(natives[name]) ~ ', and does nothing on ' ~ check.title ~ '.',
                use_meta ~ ' ' ~ check.title ~ "'s own config is " ~ check.run.own_config ~ '.', origin
            )] if check.run.own_config else []) %}
        {% elif name == 'databricks_tags' %}
            {% set only_there = [] %}
            {% for key in (value if value is mapping else ()) %}
                {% set meant = cost_attribution.ca_key_meant(key, check.policy_keys) %}
                {% do only_there.extend([meant] if meant and group.effective.levels.get(meant, 'default') == 'default' else []) %}
            {% endfor %}
            {% do findings.extend([cost_attribution.ca_finding(
                'table-tags-only', name, 'databricks_tags tags the table and not its queries, which get no ' ~ only_there | join(' or ') ~ ' from it.',
                use_meta, origin
            )] if only_there else []) %}
        {% elif cost_attribution.ca_is_unused_config(name) %}
            {% do findings.append(cost_attribution.ca_finding(
                'unused-config', name, 'No adapter reads the config ' ~ name ~ ', so it tags nothing.', use_meta, origin
            )) %}
        {% else %}
            {% do findings.append(cost_attribution.ca_finding(
                'tag-outside-meta', name, 'The config ' ~ name ~ ' is outside meta, so it tags nothing.',
                'Write it as meta: {' ~ check.meta_roles[name].get('meant', name) ~ ': ...}.', origin
            )) %}
        {% endif %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}


{# Keys that look like ours. One that agrees with the real tag may be another tool's, and is left. #}
{% macro ca_misspelled_key_findings(group, written, check) %}
    {% set suspects = [] %}
    {% for name, value in group.meta.items() if 'meant' in check.meta_roles[name] %}
        {% do suspects.append(({'level': 'meta', 'config': 'meta', 'name': name, 'value': value}, check.meta_roles[name].meant)) %}
    {% endfor %}
    {% for tag in written if tag.key not in check.policy_keys %}
        {% if tag.key not in check.meant_keys %}
            {% do check.meant_keys.update({tag.key: cost_attribution.ca_key_meant(tag.key, check.policy_keys)}) %}
        {% endif %}
        {% set meant = check.meant_keys[tag.key] %}
        {# A key that the encoder renames is reported as illegal. #}
        {% if meant and (tag.key not in group.tags or group.tags[tag.key].sent_as.key == tag.key) %}
            {% do suspects.append((tag, cost_attribution.ca_meta_key(meant) if tag.level == 'meta' else meant)) %}
        {% endif %}
    {% endfor %}

    {% set findings = [] %}
    {% for tag, meant in suspects if group.effective.tags.get(modules.re.sub('^cost_tag_', '', meant)) != cost_attribution.ca_tag_text(tag.value) %}
        {% do findings.append(cost_attribution.ca_finding(
            'misspelt-key', tag.name | string,
            'The key ' ~ cost_attribution.ca_quoted_text(tag.name) ~ ' is not read as a tag of that meaning. Did you mean ' ~ meant ~ '?',
            'Write each tag as a flat key of meta: ' ~ meant ~ '.' if '<' in meant else 'Rename it to ' ~ meant ~ '.', tag
        )) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}
