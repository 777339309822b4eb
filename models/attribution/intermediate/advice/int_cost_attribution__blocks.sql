-- One row per block of work, with the time for which it keeps its warehouse up: until the
-- auto-suspend after its end, or until its sender's next block.
{% set in_order = "over (partition by resource_id, sender order by block_number)" %}

select
    resource_id,
    sender,
    block_number,
    block_key,
    suspend_ms,
    count(case when can_change then 1 end) as span_count,
    min(started_ms) as from_ms,
    least(
        max(ended_ms) + suspend_ms,
        coalesce(lead(min(started_ms)) {{ in_order }}, max(ended_ms) + suspend_ms)
    ) as until_ms,
    lag(max(ended_ms)) {{ in_order }} + suspend_ms as previous_up_until_ms,
    row_number() over (partition by resource_id order by sender, block_number) as block_id
from {{ ref("int_cost_attribution__block_spans") }}
group by resource_id, sender, block_number, block_key, suspend_ms
