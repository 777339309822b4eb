{# What the warehouse receives for a node, as {channel: {key: text}}, by way of the real encoders. #}
{% macro ca_received_tags(node, run, resolved) %}
    {% do return(run['received'](node, run, cost_attribution.ca_tag_payload(node, run, resolved), resolved)) %}
{% endmacro %}


{#
    How one tag arrives: {'channel', 'key', 'text'}, with no key if it is dropped, and with
    `packed` if it is one field of another tag. The first channel that changes it is the answer.
#}
{% macro ca_received_tag(key, node, run, resolved, received) %}
    {% set text, own_key = resolved.tags[key], resolved.written.get(key, {}).get('key', key) %}
    {% for channel, tags in received.items() if text not in (tags.get(key), tags.get(own_key)) %}
        {% if key in tags %}
            {% do return({'channel': channel, 'key': key, 'text': tags[key]}) %}
        {% endif %}

        {# To learn where the encoder put it, send a marker in its place. #}
        {% set marker = 'zqmarkerqz' %}
        {% set marked = cost_attribution.ca_merged(resolved, {'tags': cost_attribution.ca_merged(resolved.tags, {key: marker})}) %}
        {% for other, value in cost_attribution.ca_received_tags(node, run, marked)[channel].items() if other in tags and marker in value %}
            {% do return({
                'channel': channel, 'key': other, 'packed': value != marker,
                'text': tags[other] if value == marker else tags[other].split('|')[value.split(marker)[0].count('|')],
            }) %}
        {% endfor %}
        {% do return({'channel': channel, 'key': none, 'text': none}) %}
    {% endfor %}
    {% do return({'channel': received | first, 'key': own_key if own_key in (received.values() | list)[-1] else key, 'text': text}) %}
{% endmacro %}
