-- One row per table, task, pipe or query to which the warehouse itemizes a direct charge, and hour.
-- depends_on: {{ ref("cost_attribution__archive_days") }}
{{ ca_build_as("archive", cluster_by="service") }}

{% set grain = ["usage_hour", "service", "resource_id", "item_name", "node_relation", "query_id", "is_weight"] %}

with
    staged as (select {{ ca_typed_columns(ca_item_columns()) }} from {{ ca_staged("items") }}),

    items as (
        select
            {{ grain | join(", ") }},
            {{ ca_utc_date("usage_hour") }} as usage_date,
            sum(quantity_nanos) as quantity_nanos
        from staged
        where quantity_nanos is not null
        group by {{ grain | join(", ") }}
    ),

    keyed as (
        select
            *,
            {{ ca_key_of([ca_to_epoch_ms("usage_hour"), "service", "resource_id", "item_name", "query_id"]) }}
            as item_key
        from items
    )

select keyed.*, {{ ca_new_revision() }} as revision
from keyed
{% if ca_has_archive() %}
    left join
        {{ this }} as kept on keyed.usage_date = kept.usage_date and keyed.item_key = kept.item_key
    where keyed.quantity_nanos is distinct from kept.quantity_nanos
{% endif %}
