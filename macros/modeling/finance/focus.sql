{# The columns of `focus`, as FOCUS 1.2 spells them, with their types. #}
{% macro ca_focus_columns() %}
    {% set columns = {} %}
    {% for name in '
        BillingPeriodStart BillingPeriodEnd ChargePeriodStart ChargePeriodEnd
        BilledCost EffectiveCost ContractedCost ListCost BillingCurrency
        ChargeCategory ChargeClass ChargeDescription ChargeFrequency
        ConsumedQuantity ConsumedUnit PricingQuantity PricingUnit ContractedUnitPrice ListUnitPrice SkuId SkuPriceId
        ServiceCategory ServiceSubcategory ServiceName ResourceId ResourceName ResourceType AvailabilityZone
        BillingAccountId BillingAccountName InvoiceId InvoiceIssuerName ProviderName PublisherName Tags
        x_RowType x_Team x_CostCenter x_NodeId x_CostType x_Tool x_StatementStatus x_IsListPriceContracted x_HasUnpricedUsage
    '.split() %}
        {% do columns.update({name:
            'timestamp' if 'Period' in name
            else 'subtotal' if name.endswith('Cost')
            else 'price' if name.endswith('UnitPrice')
            else 'estimate' if name.endswith('Quantity')
            else 'boolean' if name.startswith('x_Is') or name.startswith('x_Has')
            else 'text'
        }) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# A unit as FOCUS writes it. #}
{% macro ca_focus_unit(unit) -%}
    case {{ unit }}
        {%- for name, spelling in {
            'credit': 'Credits', 'ai_credit': 'AI Credits', 'tib': 'TiB', 'tib_month': 'TiB-Months', 'gib_month': 'GiB-Months',
            'slot_hour': 'Slot-Hours', 'dbu': 'DBUs', 'dsu': 'DSUs', 'gb': 'GB', 'hour': 'Hours', 'day': 'Days',
        }.items() %}
        when '{{ name }}' then '{{ spelling }}'
        {%- endfor %}
        else {{ unit }}
    end
{%- endmacro %}
