{# Rows that share a value of `columns`, in which null is a value like any other. #}
{% test cost_attribution_unique_key(model, columns, with_tag_columns=false) %}
    {{ config(enabled=cost_attribution.ca_is_supported()) }}
    {% set key = columns | list %}
    {% for name in (cost_attribution.ca_setting("tag_columns").values() if with_tag_columns else []) %}
        {% do key.append(cost_attribution.ca_quoted_column(name)) %}
    {% endfor %}

    select {{ key | join(", ") }}, count(*) as row_count
    from {{ model }}
    group by {{ key | join(", ") }}
    having count(*) > 1
{% endtest %}
