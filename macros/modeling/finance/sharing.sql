{# A query that shares amounts among teams, in whole numbers that add up exactly. It gives the `pot`
   columns with line_type, team, cost_center and shared_amount. Where line_type is null, nobody took it.

   pots      a CTE with the `pot` columns, amount and policy_number, which counts `policies` from 1
   users     a CTE with the `place` columns, team, cost_center and direct_micros
   place     those of the `pot` columns that say whose use counts. The first two are usage_month and basis. #}
{% macro ca_shared_among_teams(pots, users, pot, place, policies) -%}
    {%- set methods, weights = [], [] -%}
    {%- for policy in policies -%}
        {%- set number = loop.index -%}
        {%- do methods.append([number, policy.method]) -%}
        {%- for weight in policy.weights -%}
            {%- do weights.append([number] + weight) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- set pot_columns, place_columns = pot | join(', '), place | join(', ') -%}

    with amounts as (
        select {{ pot_columns }}, amount, policy_number, method
        from {{ pots }}
        inner join ({{ cost_attribution.ca_literal_rows({'policy_number': 'bigint', 'method': 'text'}, methods) }}) as methods using (policy_number)
    ),

    fixed_weights as (
        {{ cost_attribution.ca_literal_rows({'policy_number': 'bigint', 'team': 'text', 'cost_center': 'text', 'weight': 'bigint'}, weights) }}
    ),

    -- A weight names only a team, whose part goes to the cost center that it used most that month.
    usual_cost_centers as (
        select
            usage_month, basis, team, cost_center,
            row_number() over (
                partition by usage_month, basis, lower(team) order by sum(direct_micros) desc, team, coalesce(cost_center, '')
            ) as usualness
        from {{ users }}
        where team is not null
        group by usage_month, basis, team, cost_center
    ),

    -- Unowned use takes its part like any team's, so that no team pays for it.
    sharers as (
        select
            {{ pot_columns }}, team, cost_center,
            case
                when method = 'proportional' then direct_micros
                -- Each team has the same weight, which its cost centers divide.
                else cast(round(1000000000000 * (
                    {{ cost_attribution.ca_as_type('direct_micros', 'double') }} / sum(direct_micros) over (partition by {{ pot_columns }}, lower(team))
                )) as bigint)
            end as weight
        from amounts
        inner join {{ users }} using ({{ place_columns }})
        where method in ('proportional', 'even')

        union all

        select
            amounts.{{ pot | join(', amounts.') }},
            coalesce(usual.team, fixed_weights.team),
            coalesce(fixed_weights.cost_center, usual.cost_center),
            fixed_weights.weight
        from amounts
        inner join fixed_weights on amounts.policy_number = fixed_weights.policy_number
        left join usual_cost_centers as usual
            on amounts.usage_month = usual.usage_month
            and amounts.basis = usual.basis
            and lower(fixed_weights.team) = lower(usual.team)
            and usual.usualness = 1
    ),

    running as (
        select
            *,
            sum(weight) over (partition by {{ pot_columns }}) as total_weight,
            sum(weight) over (
                partition by {{ pot_columns }}
                order by coalesce(team, ''), coalesce(cost_center, '')
                rows between unbounded preceding and current row
            ) as running_weight
        from sharers
    )

    select
        {{ pot_columns }},
        method,
        case when team is not null then 'team' when weight is not null then 'unowned' end as line_type,
        team,
        cost_center,
        amount,
        coalesce({{ cost_attribution.ca_exact_share('amount', 'weight', 'running_weight', 'total_weight') }}, amount) as shared_amount
    from amounts
    left join running using ({{ pot_columns }})
{%- endmacro %}


{# The number of a policy in `policies`, to which it is added if it is new. #}
{% macro ca_policy_number(policy, policies) %}
    {% set sharing = {'method': policy.method, 'weights': policy.weights} %}
    {% do policies.append(sharing) if sharing not in policies %}
    {% for known in policies %}
        {% if known == sharing %}
            {% do return(loop.index) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# The line of a statement on which a priced daily row falls, unless it is idle cost that is shared. #}
{% macro ca_direct_line_type() -%}
    case
        when team is not null then 'team'
        when category = 'idle' then 'unpriced_idle'
        when category = 'unattributed' then 'unattributed'
        else 'unowned'
    end
{%- endmacro %}


{# A line's team, or what stands in its place. #}
{% macro ca_line_name(entry_name='entry_name') -%}
    coalesce(team, concat('(', case when line_type = 'invoice_entry' then {{ entry_name }} else replace(line_type, '_', ' ') end, ')'))
{%- endmacro %}


{# The columns of `priced_usage` as a closed month stores them. #}
{% macro ca_priced_as_billed() -%}
    {%- set tags = cost_attribution.ca_tag_columns() -%}
    {%- for column in cost_attribution.ca_billed_usage_columns() -%}
        {%- if column == 'tags' %}{{ cost_attribution.ca_object_of(tags) if tags else cost_attribution.ca_null_as('text') }} as {% endif -%}
        {%- if column == 'list_price' %}case when list_currency = {{ cost_attribution.ca_currency_literal() }} then list_price end as {% endif -%}
        {{ column }}{{ ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
