-- Every part of every charge, by whichever method it was allocated.
{{ ca_build_as("view") }}

{% for name in ca_allocation_models() %}
    {{ "union all" if not loop.first }}
    select
        {{ ca_allocation_columns() | join(", ") }},
        {{ "item_name" if name == "int_cost_attribution__direct_allocations" else ca_null_as("text") }}
        as item_name
    from {{ ref(name) }}
    where bookmark is null
{% endfor %}
