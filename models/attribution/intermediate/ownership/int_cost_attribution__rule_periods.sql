-- One row per set of matching rules and period in which one of them comes first. Many workloads
-- match the same rules, and a period ends only where the first rule changes.
{{ ca_build_as("table") }}
{% set all_time = ca_all_time() %}
{% set rule_set = "undated_key, dated_rules" %}

with
    rules as ({{ ca_rule_rows(ca_setting("rules")) }}),

    rule_sets as (
        select distinct
            coalesce(undated_rule, 0) as undated_key,
            dated_rules,
            concat({{ ca_as_type("coalesce(undated_rule, 0)", "text") }}, dated_rules) as numbers
        from {{ ref("int_cost_attribution__rule_matches") }}
    ),

    listed as ({{ ca_with_each_item("rule_sets", "numbers", "listed_number") }}),

    members as (
        select {{ rule_set }}, rules.rule_number, rules.first_day, rules.last_day
        from listed
        inner join rules on cast(listed.listed_number as bigint) = rules.rule_number
    ),

    boundaries as (
        select {{ rule_set }}, {{ all_time["first"] }} as from_day
        from rule_sets
        union distinct
        select {{ rule_set }}, first_day
        from members
        union distinct
        select {{ rule_set }}, last_day + 1
        from members
        where last_day < {{ all_time["last"] }}
    ),

    winners as (
        select
            {{ rule_set }},
            from_day,
            min(
                case when from_day between first_day and last_day then rule_number end
            ) as rule_number
        from boundaries
        left join members using ({{ rule_set }})
        group by {{ rule_set }}, from_day
    ),

    followed as (
        select
            *,
            lag(coalesce(rule_number, 0)) over (
                partition by {{ rule_set }} order by from_day
            ) as previous_rule
        from winners
    ),

    periods as (
        select
            *,
            coalesce(
                lead(from_day) over (partition by {{ rule_set }} order by from_day) - 1,
                {{ all_time["last"] }}
            ) as until_day
        from followed
        where coalesce(rule_number, 0) is distinct from previous_rule
    )

select
    {{ rule_set }},
    {{ ca_numbered_date("from_day") }} as first_date,
    {{ ca_numbered_date("until_day") }} as last_date,
    rules.rule_name,
    rules.overrides,
    rules.names_asset,
    rules.{{ ca_hierarchy_keys() | join(", rules.") }}
from periods
left join rules on periods.rule_number = rules.rule_number
