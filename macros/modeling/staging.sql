{#
    Whether a staging model belongs to the target's warehouse. The setup block's `+enabled` outranks
    ours, so every warehouse's staging is enabled, and the others must be empty.
#}
{% macro ca_stages(warehouse) %}
    {% if cost_attribution.ca_is_building() and model.config.materialized != 'ephemeral' %}
        {% do cost_attribution.ca_refuse_materialization() %}
    {% endif %}
    {% do return(target.type == warehouse) %}
{% endmacro %}


{# The target's staging model for one of the common shapes. #}
{% macro ca_staged(shape) %}
    {% do return(ref('stg_cost_attribution__' ~ cost_attribution.ca_warehouse_name() ~ '_' ~ shape)) %}
{% endmacro %}
