-- Dropping tables that this project once built and no longer does, and that nobody reads. All those
-- of a schema that has no node of today's project are one action, and so are schemas that differ
-- only in a number, as those of CI do.
{{ ca_build_as("table") }}
{% set period, limits = ca_advice_period(), ca_advice_limits() %}
{% set quiet_since = ca_date_literal(ca_advice_since("abandoned_days")) %}
{% set schema_key = ca_replace_matches("relation_key", "[.][^.]*$", "''") %}

with
    nodes as (select * from {{ ref("cost_attribution__archive_nodes") }}),

    current_relations as (
        select relation_key from nodes where is_current and relation_key is not null
    ),

    daily_storage as (
        select
            workloads.node_relation as relation_key,
            used.workload_key,
            used.usage_date,
            {{ ca_as_type("sum(used.cost)", "double") }} as direct_cost,
            max(used.usage_date) over (partition by workloads.node_relation) as last_date,
            max(used.usage_date) over () as last_billed_date
        from {{ ref("int_cost_attribution__priced_usage") }} as used
        inner join
            {{ ref("int_cost_attribution__workloads") }} as workloads
            on used.workload_key = workloads.workload_key
        where {{ ca_in_period("used.usage_date", period) }} and used.service = 'storage'
        group by workloads.node_relation, used.workload_key, used.usage_date
    ),

    writes as (
        select target_relation, workload_key, max(usage_date) as usage_date
        from {{ ref("int_cost_attribution__busy_spans") }}
        where target_relation is not null
        group by target_relation, workload_key
    ),

    builds as (
        select
            {{ ca_without_temporary_suffix("writes.target_relation") }} as written_name,
            owners.node_id,
            writes.usage_date
        from writes
        inner join
            {{ ref("int_cost_attribution__owners") }} as owners on {{ ca_is_owner_of("writes") }}

        union all

        select relation_key, node_id, {{ ca_utc_date("last_seen_at") }}
        from {{ ref("cost_attribution__archive_relations") }}
    ),

    -- A snapshot's history cannot be built again, nor can this package's archive. Another project's
    -- tables are its own affair.
    old_tables as (
        select
            lower(written_name) as relation_key,
            -- BigQuery tells letter cases apart. A name in lower case may be only a key.
            min(written_name) as written_name,
            max(usage_date) as last_built_on
        from builds
        left join
            (
                select distinct package_name from nodes where package_name != 'cost_attribution'
            ) as packages
            on {{ ca_text_part("builds.node_id", "'.'", 2) }} = packages.package_name
        group by 1
        having
            max(usage_date) < {{ quiet_since }}
            and count(*) = count(
                case
                    when
                        packages.package_name is not null
                        and (builds.node_id like 'model.%' or builds.node_id like 'seed.%')
                    then 1
                end
            )
    ),

    kept_relations as (
        select relation_key
        from current_relations
        union distinct
        select relation_key
        from {{ ref("int_cost_attribution__relations_in_use") }}
        union distinct
        select relation_key
        from {{ ref("int_cost_attribution__reads") }}
        where usage_date >= {{ quiet_since }} and reading_models is not null
        union distinct
        select relation_key
        from {{ ref("int_cost_attribution__loads") }}
        where usage_date >= {{ ca_date_literal(ca_advice_since("quarter_days")) }}
    ),

    -- BigQuery reads all the tables whose names start alike as `name*`.
    wildcards as (
        select {{ schema_key }} as schema_key, replace(relation_key, '*', '') as prefix
        from kept_relations
        where relation_key like '%*'
    ),

    kept_tables as (
        select relation_key
        from kept_relations
        union distinct
        select relation_key
        from (select relation_key, {{ schema_key }} as schema_key from old_tables) as old_schemas
        inner join wildcards using (schema_key)
        where left(relation_key, length(prefix)) = prefix
    ),

    live_schemas as (select distinct {{ schema_key }} as schema_key from current_relations),

    relation_names as (
        select relation_key, max(relation_name) as relation_name
        from {{ ref("cost_attribution__archive_relations") }}
        group by relation_key
    ),

    abandoned_tables as (
        select
            relation_key,
            last_built_on,
            case
                when live_schemas.schema_key is null then {{ schema_key }} else relation_key
            end as place,
            case
                when live_schemas.schema_key is null
                then {{ ca_replace_matches(schema_key, "[0-9][0-9_]*$", "'*'") }}
                else relation_key
            end as family,
            concat(
                ' drop table ',
                coalesce(relation_name, {{ ca_quoted_relation("written_name") }}),
                ';'
            ) as listed_drop
        from old_tables
        inner join
            (
                select distinct relation_key from daily_storage where last_date = last_billed_date
            ) as billed_tables using (relation_key)
        left join relation_names using (relation_key)
        left join
            (select relation_key, true as is_kept from kept_tables) as kept using (relation_key)
        left join live_schemas on {{ schema_key }} = live_schemas.schema_key
        where is_kept is null
    ),

    actions as (
        select
            family,
            case when min(place) = max(place) then min(place) else family end as resource_name,
            count(*) as table_count,
            {{ ca_date_to_day(period[1]) }}
            - {{ ca_date_number("max(last_built_on)") }} as quiet_days,
            {{ ca_joined_texts("listed_drop") }} as drops
        from abandoned_tables
        group by family
    ),

    -- The statements can be long, so only one part of an action carries them.
    parts as (
        select
            family,
            workload_key,
            usage_date,
            direct_cost,
            row_number() over (partition by family order by workload_key, usage_date)
            = 1 as is_first
        from abandoned_tables
        inner join daily_storage using (relation_key)
    )

select
    'abandoned' as method,
    resource_name,
    workload_key as member_id,
    usage_date,
    direct_cost,
    {{ ca_sentence([
        "dbt has not built ", ["case when table_count = 1 then 'this table' else " ~ ca_sentence(["these ", ["table_count"], " tables"]) ~ " end"],
        " for ", ["quiet_days"], " days, and nobody reads there. ", [ca_unseen_reads("seen_days")],
    ]) }}
    as evidence,
    case when is_first then trim(drops) end as advice
from parts
inner join actions using (family)
cross join {{ ref("int_cost_attribution__days_of_reads") }} as seen
where seen_days >= {{ limits.unread_days }}
