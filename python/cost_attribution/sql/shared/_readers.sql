{# The tools that have read the nodes of `is_read_node` in the last 30 days. #}
with
    lists as (
        select distinct node_id, tools
        from {{ ca_model_relation('int_cost_attribution__node_reads') }}
        where {{ is_read_node }} and {{ ca_in_30_days_to_now() }}
    ),

    listed as ({{ ca_with_each_item('lists', 'tools', 'tool') }})

select distinct node_id, tool from listed where tool != '' order by node_id, tool
