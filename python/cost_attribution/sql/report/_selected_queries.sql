select
    query_id, usage_date, {{ ca_to_epoch_ms('started_at') }} as started_ms, category, {{ tool }} as tool,
    node_id, node_name, asset_id, pattern_id, team, env, resource_name,
    {# User names do not leave the warehouse unless they were asked for. #}
    {% if given.with_users %} user_name, {% endif %}
    status, execution_seconds, {{ amount }} as amount
from {{ ca_mart('queries') }}
where {{ in_period }} and {{ is_selected }}
{% set most_expensive_first = 'order by amount desc nulls last, execution_seconds desc nulls last, query_id' %}
