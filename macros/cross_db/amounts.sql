{# Money as whole millionths, which can be shared out exactly and still hold any currency's bill. #}
{% macro ca_to_micros(cost) -%}
    cast(round(round({{ cost }}, 6) * 1000000) as bigint)
{%- endmacro %}


{# What is left of `micros` below a whole cent. It is never negative, also for a credit. #}
{% macro ca_below_a_cent(micros) -%}
    mod(mod({{ micros }}, 10000) + 10000, 10000)
{%- endmacro %}


{% macro ca_whole_cents(micros) %}
    {% do return(cost_attribution.ca_whole_quotient('(' ~ micros ~ ' - ' ~ cost_attribution.ca_below_a_cent(micros) ~ ')', 10000)) %}
{% endmacro %}


{# A quantity as whole billionths, whose sums are exact on every engine. #}
{% macro ca_to_nanos(quantity) -%}
    {{ return(adapter.dispatch('ca_to_nanos', 'cost_attribution')(quantity)) }}
{%- endmacro %}

{% macro default__ca_to_nanos(quantity) -%}
    cast(cast({{ quantity }} as decimal(27, 9)) * 1000000000 as bigint)
{%- endmacro %}

{% macro bigquery__ca_to_nanos(quantity) -%}
    cast(cast({{ quantity }} as numeric) * 1000000000 as int64)
{%- endmacro %}


{% macro ca_from_nanos(nanos) -%}
    {{ return(adapter.dispatch('ca_from_nanos', 'cost_attribution')(nanos)) }}
{%- endmacro %}

{% macro default__ca_from_nanos(nanos) -%}
    cast(cast({{ nanos }} as decimal(19, 0)) * 0.000000001 as decimal(19, 9))
{%- endmacro %}

{% macro bigquery__ca_from_nanos(nanos) -%}
    (cast({{ nanos }} as numeric) * numeric '0.000000001')
{%- endmacro %}


{# Quantity times price with all 18 places, so that costs add up the same at any grain. #}
{% macro ca_cost_of(nanos, price) -%}
    {{ return(adapter.dispatch('ca_cost_of', 'cost_attribution')(nanos, price)) }}
{%- endmacro %}

{% macro default__ca_cost_of(nanos, price) -%}
    cast({{ cost_attribution.ca_from_nanos(nanos) }} * {{ price }} as decimal(38, 18))
{%- endmacro %}

{% macro snowflake__ca_cost_of(nanos, price) -%}
    {#- A product keeps only 12 places unless a factor has more. -#}
    cast(cast({{ cost_attribution.ca_from_nanos(nanos) }} as decimal(28, 18)) * {{ price }} as decimal(38, 18))
{%- endmacro %}

{% macro bigquery__ca_cost_of(nanos, price) -%}
    (cast({{ cost_attribution.ca_from_nanos(nanos) }} as bignumeric) * {{ price }})
{%- endmacro %}


{% macro ca_from_cents(cents) -%}
    {{ return(adapter.dispatch('ca_from_cents', 'cost_attribution')(cents)) }}
{%- endmacro %}

{% macro default__ca_from_cents(cents) -%}
    cast(cast({{ cents }} as decimal(19, 0)) * 0.01 as decimal(19, 2))
{%- endmacro %}

{% macro bigquery__ca_from_cents(cents) -%}
    (cast({{ cents }} as numeric) * numeric '0.01')
{%- endmacro %}


{% macro ca_to_cents(cost) -%}
    cast(round(round({{ cost }}, 2) * 100) as bigint)
{%- endmacro %}


{# An estimate, rounded to cents. #}
{% macro ca_as_money(amount) %}
    {% do return(cost_attribution.ca_from_cents(cost_attribution.ca_to_cents(cost_attribution.ca_as_type(amount, 'estimate')))) %}
{% endmacro %}
