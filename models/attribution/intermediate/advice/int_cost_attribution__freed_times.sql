-- One row per action and block, with the time from which the block would no longer keep its
-- warehouse up. When a node goes or gets quicker, the next one takes its thread. So each node
-- starts sooner by the time freed before it, and the block ends with the last of them.
with
    spans as (select * from {{ ref("int_cost_attribution__block_spans") }} where can_change),

    blocks as (select * from {{ ref("int_cost_attribution__blocks") }}),

    actions as (select * from {{ ref("int_cost_attribution__actions") }}),

    -- A node that no other waits for holds them back only by its thread.
    awaited_members as (
        select distinct node_id as member_id, true as is_awaited
        from {{ ref("int_cost_attribution__table_readers") }}
    ),

    changed_spans as (
        select
            action_key,
            block_key,
            span_key,
            usage_date,
            time_fraction,
            clock_from_ms,
            clock_until_ms,
            full_from_ms,
            full_until_ms,
            method != 'unread' and coalesce(is_awaited, false) as is_awaited
        from actions
        inner join spans using (span_key)
        left join awaited_members using (member_id)
    ),

    changed_blocks as (
        select
            action_key,
            block_key,
            min(usage_date) as usage_date,
            count(case when time_fraction >= 1 then 1 end) = max(span_count) as is_removed
        from changed_spans
        inner join blocks using (block_key)
        group by action_key, block_key
    ),

    -- Only a late or a long span can be the one that ends last.
    last_spans as (
        select
            block_key,
            span_key as last_key,
            started_ms,
            ended_ms,
            clock_from_ms as last_from_ms,
            full_from_ms as last_full_from_ms
        from
            (
                select
                    *,
                    row_number() over (
                        partition by block_key order by ended_ms desc, span_key
                    ) as end_rank,
                    row_number() over (
                        partition by block_key order by ended_ms - started_ms desc, span_key
                    ) as length_rank
                from spans
            ) as ranked_spans
        where end_rank <= 20 or length_rank <= 10
    ),

    new_ends as (
        select
            action_key,
            block_key,
            max(case when span_key = last_key then time_fraction else 0 end) as own_fraction,
            started_ms,
            ended_ms,
            sum(
                time_fraction * greatest(
                    0,
                    case
                        when is_awaited
                        then least(clock_until_ms, last_from_ms) - clock_from_ms
                        else least(full_until_ms, last_full_from_ms) - full_from_ms
                    end
                )
            ) as sooner_ms
        from changed_blocks
        inner join changed_spans using (action_key, block_key)
        inner join last_spans using (block_key)
        where not is_removed
        group by action_key, block_key, last_key, started_ms, ended_ms
    ),

    -- A span that goes leaves the block busy until it would have started.
    shortened_blocks as (
        select
            action_key,
            block_key,
            max(ended_ms - sooner_ms - own_fraction * (ended_ms - started_ms)) as new_end_ms
        from new_ends
        group by action_key, block_key
    ),

    {% set in_order = "partition by action_key, resource_id, sender order by block_number" %}
    blocks_with_previous as (
        select
            *,
            coalesce(
                lag(case when is_removed then block_number end) over ({{ in_order }})
                = block_number - 1,
                false
            ) as follows_removed
        from changed_blocks
        inner join blocks using (block_key)
        left join shortened_blocks using (action_key, block_key)
    )

-- The last block that stays still keeps the warehouse up until its auto-suspend.
select
    action_key,
    usage_date,
    resource_id,
    block_id,
    greatest(
        case when is_removed then from_ms else cast(round(new_end_ms) as bigint) + suspend_ms end,
        coalesce(
            max(case when not follows_removed then previous_up_until_ms end) over (
                {{ in_order }} rows between unbounded preceding and current row
            ),
            0
        )
    ) as freed_from_ms
from blocks_with_previous
