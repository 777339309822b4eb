{# Where the adapter adds the profile's tags to each node's, after tagging has done its work. #}

{# The adapter fails a node whose tags are too many. #}
{% macro ca_tag_count_findings(node, received, check) %}
    {% set limits, sent = check.run.limits, received.values() | first %}
    {% set count = cost_attribution.ca_merged(sent, check.profile_tags) | length + limits.automatic %}
    {% if count > limits.tags %}
        {% do return([cost_attribution.ca_too_many_tags_finding(
            'with the ' ~ check.profile_tags | length ~ ' of the profile there are ' ~ count ~ ', and the node would fail', check
        )]) %}
    {% elif cost_attribution.ca_short_hash(node.unique_id) not in sent.values() | join %}
        {% do return([cost_attribution.ca_too_many_tags_finding('there is no room for those that identify the node and the run', check)]) %}
    {% endif %}
    {% do return([]) %}
{% endmacro %}


{# Nothing repairs the profile's tags, so whatever the encoder would change is sent broken. #}
{% macro ca_profile_findings(check) %}
    {% if not check.profile_text %}
        {% do return([]) %}
    {% endif %}
    {% set origin, count = {'level': 'profile'}, check.profile_tags | length %}
    {% set findings = check.warehouse['own_config'](check.profile_text, origin) %}
    {% if count > check.run.limits.profile %}
        {% do findings.append(cost_attribution.ca_setup_finding(
            'profile-tag-count',
            'The profile has ' ~ count ~ ' tags, and tagging leaves room for ' ~ check.run.limits.profile ~ ', so a node with many tags would fail.',
            'Run `cost-attribution init`, or write query_comment(node, profile_tags=' ~ count ~ ') in query-comment.'
        )) %}
    {% endif %}

    {% for key, text in check.profile_tags.items() %}
        {% set name = cost_attribution.ca_quoted_text(key) %}
        {% if not cost_attribution.ca_is_databricks_key(key, check.run.limits) %}
            {% do findings.append(cost_attribution.ca_finding(
                'reserved-key' if key.startswith('@@') else 'illegal-key', key,
                "The profile's key " ~ name ~ ' is not legal on ' ~ check.title ~ ', and would not arrive.',
                'Rename it to ' ~ cost_attribution.ca_legal_key(key) ~ '.', origin
            )) %}
        {% elif cost_attribution.ca_escape_databricks(text, check.run.limits.length) != text %}
            {% set is_long = text | length > check.run.limits.length %}
            {% do findings.append(cost_attribution.ca_finding(
                'value-cut' if is_long else 'value-rewritten', key,
                "The profile's value for " ~ name ~ (' is too long, which fails every run.' if is_long
                    else ' has to be escaped, which fails a run under --warn-error.'),
                check.warehouse.value_limit, origin
            )) %}
        {% endif %}
        {% do findings.extend(cost_attribution.ca_content_findings(key, cost_attribution.ca_described_tag(key, text, origin))) %}
    {% endfor %}
    {% do return(findings) %}
{% endmacro %}
