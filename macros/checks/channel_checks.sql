{# Whatever the resolver or an encoder has to change. `tags` has each tag's text, origin and sent_as. #}
{% macro ca_channel_findings(written, tags, check) %}
    {% set findings, dropped = [], [] %}
    {% set reserved = cost_attribution.ca_reserved_keys() %}
    {% set seen = {} %}

    {% for tag in written if cost_attribution.ca_tag_text(tag.value) | trim or tag.key in tags %}
        {% set sent_as = tags.get(tag.key, {}).get('sent_as', {}) %}
        {% set key = sent_as.key if sent_as.key and not sent_as.packed and tag.key not in check.run.hierarchy else tag.key %}
        {% set place = tag.level ~ ':' ~ cost_attribution.ca_legal_key(tag.key) %}
        {% do seen.update({place: seen.get(place) or {'tag': tag, 'changed': key != tag.asked}}) %}
        {% set same = seen[place] %}
        {% if key != tag.asked %}
            {% set is_reserved = tag.asked | lower in reserved or tag.asked.startswith('@@') %}
            {% set legal = cost_attribution.ca_legal_key(tag.asked) %}
            {% do findings.append(cost_attribution.ca_finding(
                'reserved-key' if is_reserved else 'illegal-key', tag.name | string,
                'The key ' ~ cost_attribution.ca_quoted_text(tag.name) ~ ' is '
                    ~ ('reserved' if is_reserved else 'not legal' if tag.key != tag.asked else 'not legal on ' ~ check.title)
                    ~ ', and would arrive as ' ~ cost_attribution.ca_quoted_text(key) ~ '.',
                'Remove it, as that fact is sent already, or rename it.' if is_reserved
                    else 'Rename it to ' ~ (cost_attribution.ca_meta_key(legal) if tag.level == 'meta' else legal) ~ '.',
                tag
            )) %}
        {% endif %}
        {% if same.tag.name != tag.name and (same.changed or key != tag.asked or same.tag.key == tag.key) %}
            {% do findings.append(cost_attribution.ca_finding(
                'key-collision', tag.name | string,
                'The keys ' ~ cost_attribution.ca_quoted_text(same.tag.name) ~ ' and ' ~ cost_attribution.ca_quoted_text(tag.name)
                    ~ ' both become ' ~ cost_attribution.ca_quoted_text(cost_attribution.ca_legal_key(tag.key)) ~ ', so one '
                    ~ ('is lost.' if same.tag.key == tag.key else 'has to take a hash.'),
                'Remove or rename one of them.', tag
            )) %}
        {% endif %}
    {% endfor %}

    {% for key, tag in tags.items() if tag.sent_as.text != tag.text %}
        {% if key in check.run.job_keys and tag.origin.level != 'native' %}
            {% do findings.extend([cost_attribution.ca_changed_value_finding(key, tag, check, 'job-fact-changed')] if tag.sent_as.key else []) %}
        {% elif tag.sent_as.key %}
            {% do findings.append(cost_attribution.ca_changed_value_finding(key, tag, check)) %}
        {% else %}
            {% do dropped.append(key) %}
        {% endif %}
    {% endfor %}
    {% if dropped %}
        {% set last = tags[dropped[-1]] %}
        {% do findings.append(cost_attribution.ca_too_many_tags_finding(
            cost_attribution.ca_first_few(dropped, 5) ~ ' would be left out of the ' ~ last.sent_as.channel,
            check, last.origin if 'config' in last.origin and last.origin.level != 'profile' else none
        )) %}
    {% endif %}
    {% do return(findings) %}
{% endmacro %}


{% macro ca_changed_value_finding(key, tag, check, check_id=none) %}
    {% set received_text = tag.sent_as.text %}
    {% set head = received_text[:-(cost_attribution.ca_hash_length() + 2)] %}
    {% set is_cut = received_text[head | length:].startswith('--') and head | length < tag.text | length %}
    {% do return(cost_attribution.ca_finding(
        check_id or ('value-cut' if is_cut else 'value-rewritten'), key ~ '=' ~ tag.shown,
        'The ' ~ key ~ ' ' ~ tag.shown ~ (' has ' ~ tag.text | length ~ ' characters, and' if is_cut) ~ ' would arrive in the '
            ~ tag.sent_as.channel ~ ' as ' ~ (tag.shown if tag.is_secret else cost_attribution.ca_quoted_text(received_text)) ~ '.',
        check.warehouse.value_limit, tag.origin
    )) %}
{% endmacro %}


{% macro ca_too_many_tags_finding(outcome, check, origin=none) %}
    {% do return(cost_attribution.ca_finding(
        'too-many-tags', 'tags', 'There are too many tags for ' ~ check.title ~ ': ' ~ outcome ~ '.',
        'Remove some. ' ~ check.warehouse.count_limit, origin
    )) %}
{% endmacro %}


{# Different values of one tag that arrive as the same text, as [(finding, nodes)]. #}
{% macro ca_value_collisions(groups, check) %}
    {% set senders, found = {}, [] %}
    {% for group in (groups if check.altered_keys else ()) %}
        {% for key, tag in group.tags.items() if key in check.altered_keys and tag.sent_as.key %}
            {% set place = key ~ '=' ~ tag.sent_as.text %}
            {% do senders.update({place: senders.get(place) or {'key': key, 'text': tag.sent_as.text, 'tags': {}, 'nodes': []}}) %}
            {% do senders[place].tags.update({tag.text: tag}) %}
            {% do senders[place].nodes.extend(group.nodes) %}
        {% endfor %}
    {% endfor %}
    {% for sent in senders.values() if sent.tags | length > 1 %}
        {% set tags = sent.tags.values() | list %}
        {% set shown = cost_attribution.ca_hidden_text() if tags | selectattr('is_secret') | list else cost_attribution.ca_quoted_text(sent.text) %}
        {% do found.append((cost_attribution.ca_finding(
            'value-collision', sent.key ~ '=' ~ shown,
            'The ' ~ sent.key ~ ' values ' ~ tags | map(attribute='shown') | join(' and ') ~ ' would all arrive as ' ~ shown ~ '.',
            'Rename all but one. ' ~ check.warehouse.value_limit
        ), sent.nodes)) %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}
