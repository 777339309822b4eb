-- One row per action, with what it would take off the bill of the warehouses and slots that it
-- shares.
{{ ca_build_as("table") }}

{% set period, methods = ca_advice_period(), ca_action_methods() | list %}
{% set so_far = "over (partition by resource_id order by moment_ms rows between unbounded preceding and current row)" %}

with
    actions as (
        select * from {{ ref("int_cost_attribution__actions") }} where span_key is not null
    ),

    warehouse_hours as (select * from {{ ref("int_cost_attribution__warehouse_hours") }}),

    tails as (
        select distinct resource_id, suspend_minutes * 60000 as tail_ms
        from warehouse_hours
        where resource_id in (select resource_id from actions)
    ),

    -- A span keeps its warehouse up from its start until the auto-suspend after its end.
    covers as (
        select
            resource_id,
            started_ms as from_ms,
            ended_ms + tail_ms as until_ms,
            '' as method,
            0 as action_number
        from {{ ref("int_cost_attribution__busy_spans") }}
        inner join tails using (resource_id)
        where {{ ca_in_period("usage_date", [ca_add_days(period[0], -2), period[1]]) }}

        union all

        select
            resource_id,
            case
                when time_fraction >= 1
                then started_ms
                else
                    ended_ms
                    + tail_ms
                    - cast(round((ended_ms - started_ms) * time_fraction) as bigint)
            end,
            ended_ms + tail_ms,
            method,
            action_number
        from actions
        inner join tails using (resource_id)
    ),

    signs as ({{ ca_literal_rows({"direction": "bigint"}, [[1], [-1]]) }}),

    -- The spans that are up at a moment all belong to one action if their numbers do not vary,
    -- which the sums of the numbers and of their squares tell.
    {% set sums = {"spans": "case when method = '' then direction else 0 end"} %}
    {% for method in methods %}
        {% for power, term in [(0, "1"), (1, "action_number"), (2, "action_number * action_number")] %}
            {% do sums.update({method ~ "_" ~ power: "case when method = '" ~ method ~ "' then direction * " ~ term ~ " else 0 end"}) %}
        {% endfor %}
    {% endfor %}
    moments as (
        select
            resource_id,
            case when direction = 1 then from_ms else until_ms end as moment_ms
            {% for name, term in sums.items() %}, sum({{ term }}) as {{ name }}{% endfor %}
        from covers
        cross join signs
        group by 1, 2
    ),

    states as (
        select
            resource_id,
            moment_ms as from_ms,
            least(
                lead(moment_ms) over (partition by resource_id order by moment_ms),
                {{ ca_date_to_ms(ca_add_days(period[1], 1)) }}
            ) as until_ms
            {% for name in sums %}, sum({{ name }}) {{ so_far }} as {{ name }}{% endfor %}
        from moments
    ),

    methods as ({{ ca_literal_rows({"method": "text"}, methods | batch(1) | list) }}),

    claimed as (
        select
            resource_id,
            from_ms,
            until_ms,
            case
                {% for method in methods %}
                    when
                        method = '{{ method }}'
                        and {{ method }}_0 = spans
                        and spans * {{ method }}_2 = {{ method }}_1 * {{ method }}_1
                    then cast(round({{ method }}_1 / spans) as bigint)
                {% endfor %}
            end as action_number
        from states
        cross join methods
        where spans > 0
    ),

    alone as (select * from claimed where action_number is not null and from_ms < until_ms),

    alone_hours as ({{ ca_with_each_hour("alone") }}),

    slot_spans as (
        select
            action_number,
            resource_id,
            slot_nanos,
            started_ms as from_ms,
            greatest(ended_ms, started_ms + 1) as until_ms
        from actions
        where slot_nanos > 0
    ),

    slot_span_hours as ({{ ca_with_each_hour("slot_spans") }}),

    slot_use as (
        select
            action_number,
            resource_id,
            hour_number,
            sum(slot_nanos * {{ ca_ms_in_hour() }} / (until_ms - from_ms)) as action_nanos
        from slot_span_hours
        group by action_number, resource_id, hour_number
    ),

    autoscaled as (
        select
            resource_id,
            hour_number,
            sum(used_nanos) as used_nanos,
            sum(quantity_nanos - fixed_nanos) as scaled_nanos,
            sum((quantity_nanos - fixed_nanos) * cost_per_nano) as scaled_cost
        from {{ ref("int_cost_attribution__slot_hours") }}
        group by resource_id, hour_number
    ),

    savings as (
        select action_number, {{ ca_ms_in_hour() }} * cost_per_ms as saving
        from alone_hours
        inner join warehouse_hours using (resource_id, hour_number)

        union all

        select action_number, scaled_cost * least(1, action_nanos / least(scaled_nanos, used_nanos))
        from slot_use
        inner join autoscaled using (resource_id, hour_number)
        where scaled_nanos > 0 and used_nanos > 0
    )

select action_number, sum(saving) as shared_saving
from savings
group by action_number
