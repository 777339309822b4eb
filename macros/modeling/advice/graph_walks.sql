{# Walks over dbt's graph, which not every engine's SQL can do to any depth. `links` is {node: its
   neighbors in one direction}. #}

{% macro ca_reversed_links(links) %}
    {% set reversed = {} %}
    {% for node_id in links %}
        {% do reversed.update({node_id: []}) %}
    {% endfor %}
    {% for node_id, others in links.items() %}
        {% for other in others %}
            {% do reversed.update({other: reversed[other] + [node_id]}) %}
        {% endfor %}
    {% endfor %}
    {% do return(reversed) %}
{% endmacro %}


{# The nodes, each before all its parents. #}
{% macro ca_children_first(parents, children) %}
    {% set waiting, order = {}, [] %}
    {% for node_id, others in children.items() %}
        {% do waiting.update({node_id: others | length}) %}
        {% do order.append(node_id) if not others %}
    {% endfor %}
    {% for place in range(parents | length) %}
        {% for parent in parents[order[place]] %}
            {% do waiting.update({parent: waiting[parent] - 1}) %}
            {% do order.append(parent) if waiting[parent] == 0 %}
        {% endfor %}
    {% endfor %}
    {% do return(order) %}
{% endmacro %}


{# The nodes that `links` lead to from `starts`, and those themselves. The links may have cycles. #}
{% macro ca_reachable(starts, links) %}
    {% set found = cost_attribution.ca_each_key_as(starts, true) %}
    {% set queue = found | list %}
    {% for place in range(links | length) %}
        {% for other in (links[queue[place]] if place < queue | length else []) if other not in found %}
            {% do found.update({other: true}) %}
            {% do queue.append(other) %}
        {% endfor %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{# {node: the marks of the nodes that reach it by `links`, passing only through those in `through`}.
   `marks` is {node: a text}, and `order` has each node after its `links`. With `most`, a node stops
   collecting once it has more than that many. #}
{% macro ca_collect_marks(order, links, marks, through, most=none) %}
    {% set collected = {} %}
    {% for node_id in (order if marks else []) %}
        {% set own = {} %}
        {% for other in links[node_id] %}
            {% if not most or own | length <= most %}
                {% do own.update({marks[other]: true}) if other in marks %}
                {% do own.update(collected[other]) if other in through %}
            {% endif %}
        {% endfor %}
        {% do collected.update({node_id: own}) %}
    {% endfor %}
    {% do return(collected) %}
{% endmacro %}


{# {node: the node at the end of all that it feeds}, for those of `order` whose children are in it too.
   A node that feeds nothing, or several ends, is its own. #}
{% macro ca_sole_ends(order, children) %}
    {% set ends = {} %}
    {% for node_id in order %}
        {% set fed = {} %}
        {% for child in children[node_id] %}
            {% do fed.update({ends[child]: true}) %}
        {% endfor %}
        {% do ends.update({node_id: (fed | list)[0] if fed | length == 1 else node_id}) %}
    {% endfor %}
    {% do return(ends) %}
{% endmacro %}
