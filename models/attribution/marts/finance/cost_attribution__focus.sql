-- The statements in the FinOps Foundation's FOCUS 1.2 format. A billing period's rows sum to its
-- statement.
{{ ca_build_as("view") }}

{% set facts = ca_warehouse_facts() %}
{% set usage = ["usage_date", "resource_id", "resource_name", "service", "sku", "unit", "unit_price", "list_price"] %}
{% set owner = ["cost_type", "tool", "node_id", "tags", "project_name", "env"] %}
{% set line = "line_type, team, cost_center" %}

with
    statements as (
        select *, case when line_type = 'team' then team end as owning_team
        from {{ ref("cost_attribution__statements") }}
    ),

    months as (
        select
            statement_month as usage_month,
            max(status) as status,
            case when max(status) = 'closed' then 0 else 1 end as basis
        from statements
        group by statement_month
    ),

    used as (
        select billed.*, {{ ca_direct_line_type() }} as line_type
        from {{ ref("int_cost_attribution__billed_usage") }} as billed
        inner join months on billed.usage_month = months.usage_month and billed.basis = months.basis
    ),

    parts as (
        select
            usage_month,
            'usage' as row_type,
            {% for column in usage %}
                {{ "coalesce(item_name, resource_name) as " if column == "resource_name" }}{{ column }},
            {% endfor %}
            {{ owner | join(", ") }},
            {{ line }},
            quantity_nanos
        from used
        where category != 'idle' or cost is null

        union all

        select
            used.usage_month,
            'idle',
            used.{{ usage | join(", used.") }},
            {% for column in owner %} null, {% endfor %}
            shares.line_type,
            shares.team,
            shares.cost_center,
            {{ ca_running_share("used.quantity_nanos", "shares.shared_micros", "shares.idle_micros") }}
        from used
        inner join
            {{ ref("int_cost_attribution__idle_shares") }} as shares
            on used.basis = shares.basis
            and used.usage_date = shares.usage_date
            and used.resource_id = shares.resource_id
        where used.category = 'idle' and used.cost is not null
    ),

    usage_rows as (
        select
            usage_month,
            row_type,
            {{ (usage + owner) | join(", ") }},
            {{ line }},
            sum(parts.quantity_nanos) as quantity_nanos,
            {{ ca_as_type(ca_cost_of("sum(parts.quantity_nanos)", "unit_price"), "subtotal") }}
            as cost
        from parts
        group by usage_month, row_type, {{ (usage + owner) | join(", ") }}, {{ line }}
        having sum(parts.quantity_nanos) != 0
    ),

    rounding as (
        select usage_month, {{ line }}, {{ ca_as_type("sum(cost)", "subtotal") }} as difference
        from
            (
                select usage_month, {{ line }}, - cost as cost
                from usage_rows
                union all
                select
                    usage_month,
                    line_type,
                    owning_team,
                    cost_center,
                    {{ ca_as_type("total_cost", "subtotal") }}
                from statements
                where charge_type = 'usage' and not is_adjustment
            ) as signed
        group by usage_month, {{ line }}
    ),

    charges as (
        select
            usage_month as statement_month,
            usage_month,
            row_type,
            {{ (usage + owner) | join(", ") }},
            {{ line }},
            quantity_nanos,
            cost,
            concat(
                case when row_type = 'idle' then 'Shared idle cost of ' else 'Usage of ' end,
                coalesce(resource_name, service)
            ) as description,
            {{ ca_null_as("text") }} as entry_name
        from usage_rows

        union all

        select
            statement_month,
            usage_month,
            case when is_adjustment then 'adjustment' else charge_type end,
            {% for column in usage + owner %} null, {% endfor %}
            line_type,
            owning_team,
            cost_center,
            null,
            {{ ca_as_type("total_cost", "subtotal") }},
            concat(
                coalesce(
                    entry_name,
                    case when charge_type = 'usage' then 'Usage' else 'The rest of the invoice' end
                ),
                coalesce(': ' || reason, '')
            ),
            entry_name
        from statements
        where (is_adjustment or charge_type != 'usage') and total_cost != 0

        union all

        select
            usage_month,
            usage_month,
            'rounding',
            {% for column in usage + owner %} null, {% endfor %}
            {{ line }},
            null,
            difference,
            'Rounding to cents',
            null
        from rounding
        where difference != 0
    ),

    statement_facts as (
        select
            statement_month,
            max(status) as status,
            max(currency) as currency,
            count(case when has_unpriced_usage then 1 end) > 0 as has_unpriced_usage
        from statements
        group by statement_month
    ),

    accounts as (
        select coalesce(max(account), '{{ facts.title }}') as account_name
        from {{ ref("cost_attribution__archive_days") }}
    ),

    {% set tags = {} %}
    {% set keys = ca_tag_columns() | list %}
    {% for event in ca_fetch_closings() %}
        {% do keys.extend(event.terms.get("tag_keys", [])) %}
    {% endfor %}
    {% for key in keys | sort %}
        {% do tags.update({key: ca_object_text(ca_parse_object("tags"), key)}) %}
    {% endfor %}
    {% for key in ca_hierarchy_keys() %} {% do tags.update({key: key}) %} {% endfor %}
    {% set list_price = "unit_price" if facts.list_prices_are_net else "coalesce(list_price, unit_price)" %}
    {% set quantity, vendor = ca_from_nanos("quantity_nanos"), "'" ~ facts.get("vendor", facts.title) ~ "'" %}
    {% set values = {
    "BillingPeriodStart": ca_midnight_of("statement_month"),
    "BillingPeriodEnd": ca_midnight_of(ca_next_month("statement_month")),
    "ChargePeriodStart": ca_midnight_of("coalesce(usage_date, usage_month)"),
    "ChargePeriodEnd": ca_midnight_of("coalesce(" ~ ca_numbered_date("(" ~ ca_date_number("usage_date") ~ " + 1)") ~ ", " ~ ca_next_month("usage_month") ~ ")"),
    "BilledCost": "cost",
    "EffectiveCost": "cost",
    "ContractedCost": "cost",
    "ListCost": "coalesce(" ~ ca_as_type(ca_cost_of("quantity_nanos", list_price), "subtotal") ~ ", cost)",
    "BillingCurrency": "currency",
    "ChargeCategory": "case when unit is not null then 'Usage' when row_type = 'invoice_entry' and cost < 0 then 'Credit' else 'Adjustment' end",
    "ChargeClass": "case when row_type = 'adjustment' then 'Correction' end",
    "ChargeDescription": "description",
    "ChargeFrequency": "case when unit is null then 'One-Time' else 'Usage-Based' end",
    "ConsumedQuantity": quantity,
    "ConsumedUnit": ca_focus_unit("unit"),
    "PricingQuantity": quantity,
    "PricingUnit": ca_focus_unit("unit"),
    "ContractedUnitPrice": "unit_price",
    "ListUnitPrice": list_price,
    "SkuId": "coalesce(nullif(sku, ''), service)",
    "SkuPriceId": "coalesce(nullif(sku, ''), service) || '/' || unit",
    "ServiceCategory": "'Databases'",
    "ServiceSubcategory": "'Data Warehouses'",
    "ServiceName": "coalesce(service, 'invoice')",
    "ResourceId": "case when resource_name != resource_id and " ~ ca_main_service() ~ " != 'compute' then resource_name else nullif(resource_id, '') end",
    "ResourceName": "nullif(resource_name, '')",
    "ResourceType": "case when resource_id != '' then " ~ ca_main_service() ~ " end",
    "AvailabilityZone": "null",
    "BillingAccountId": "account_name",
    "BillingAccountName": "account_name",
    "InvoiceId": "null",
    "InvoiceIssuerName": vendor,
    "ProviderName": vendor,
    "PublisherName": vendor,
    "Tags": "nullif(" ~ ca_object_of(tags) ~ ", '{}')",
    "x_RowType": "row_type",
    "x_Team": ca_line_name(),
    "x_CostCenter": "cost_center",
    "x_NodeId": "node_id",
    "x_CostType": "cost_type",
    "x_Tool": "tool",
    "x_StatementStatus": "status",
    "x_IsListPriceContracted": "unit is not null" ~ ("" if facts.list_prices_are_net else " and list_price is null"),
    "x_HasUnpricedUsage": "has_unpriced_usage",
} %}
    described as (
        select * from charges inner join statement_facts using (statement_month) cross join accounts
    )

select
    {% for name, type in ca_focus_columns().items() %}
        {{ ca_as_type(values[name], type) }} as {{ name }}{{ "," if not loop.last }}
    {% endfor %}
from described
