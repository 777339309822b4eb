{#
    Each warehouse's folder has four macros: ca_<name>_facts, _settings, _tagging and _checks. They
    are found by name, because a query comment cannot dispatch and `check` can ask about another
    warehouse than the target's. DuckDB's serve every other adapter.
#}
{% macro ca_warehouse_name(warehouse=none) %}
    {% set name = warehouse or target.type %}
    {% do return(name if name in cost_attribution.ca_supported_warehouses() else 'duckdb') %}
{% endmacro %}


{#
    What the shared models need to know of a warehouse:

    title              its name in a message
    tables             {name: {location, columns, grant}}. An optional table has `without`, which says what a
                       run that cannot read it leaves out. One with `describes_queries` adds to archived queries.
                       A probe also reads its nested `fields`, and filters on its `date_column` or `time_column`.
                       A `switch` is the {option, statement} that turns the table on.
    account            a SQL expression that names the account
    units              the units that it bills in
    shared_services    {service: the archived measure of work by which its queries share it}.
                       Any other service is direct: it is never shared among queries.
    build_services     the direct services that build a node. The rest, but for storage, are its upkeep.
    unseen_reads       a sentence on the reads that it does not record
    price_table        the name of the table that gives list prices, if one does
    retention_days     how long it keeps query history
    known_services     the services that its page in the docs describes, unless users name their own
    restatement_days   how far back its bill can be read again whole
    delay_hours        how late its history, its measure of work and its bill can be
    recount_months     how many months a run searches for late queries, or none for all of them

    and, where they apply:

    vendor                   who sends the invoice, if that is not its title
    views                    the names that cost_attribution_sources takes, where settings decide its tables
    workspaces               the only workspaces that are billed
    direct_delay_hours       how late its direct services can be
    shortest_suspend_minutes {part of a SKU, or '': the least auto-suspend that users can set}
    limits_reads             it refuses a query that reads too much of a system table
    has_no_account           its `account` only stands in for one, so the report does not show it
    names_no_views           its record of reads has only tables
    bills_each_hour_alone    no hour's charge depends on the rest of its day
    estimates_missing_work   a query with no measure of work can still have done some
    list_prices_are_net      its prices are after discounts
    sees_all_queries         a setting has brought into view the queries that some charges could not see
    separately_priced_skus   SKUs to which the price of their unit does not apply

    The tables are not dbt sources, because `dbt docs generate` queries the catalog of every
    source, and would fail for a role that cannot see them.
#}
{% macro ca_warehouse_facts(warehouse=none) %}
    {% do return(cost_attribution['ca_' ~ cost_attribution.ca_warehouse_name(warehouse) ~ '_facts']()) %}
{% endmacro %}


{#
    How tags reach a warehouse:

    own_config   the adapter's config for a node's tags, if it has one
    read_config  a macro that turns that config into what the warehouse makes of it, if they differ
    limits       its limits on tags
    received     a macro of (node, run, payload, resolved) that returns what arrives, as {channel: {key: text}}
    comment      a macro of the same that returns what the comment holds, if that is not the payload
    comment_is_own_channel   the node's own config reaches a query only through the comment
#}
{% macro ca_warehouse_tagging(warehouse=none) %}
    {% do return(cost_attribution['ca_' ~ cost_attribution.ca_warehouse_name(warehouse) ~ '_tagging']()) %}
{% endmacro %}


{#
    What `check` needs: `value_limit` and `count_limit`, the limits in words, and any of the macros
    `setup` (of dbt's project), `own_config` (of its value and origin) and `profile` (of dbt's project).
#}
{% macro ca_warehouse_checks(warehouse=none) %}
    {% do return(cost_attribution['ca_' ~ cost_attribution.ca_warehouse_name(warehouse) ~ '_checks']()) %}
{% endmacro %}


{% macro ca_warehouse_title(warehouse) %}
    {% do return(cost_attribution.ca_warehouse_facts(warehouse).title if warehouse in cost_attribution.ca_supported_warehouses() else warehouse | capitalize) %}
{% endmacro %}
