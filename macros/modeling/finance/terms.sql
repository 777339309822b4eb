{# All the settings, besides owners and prices, on which a month's statement rests. Closing a month
   stores them. `invoices` is {month: {name: {'cents', 'share'}}}, where the invoice itself has no name. #}
{% macro ca_todays_terms() %}
    {% set entries, spellings = cost_attribution.ca_invoice_entries(), {} %}
    {% set policies = cost_attribution.ca_setting('idle_policy') + [cost_attribution.ca_setting('invoice_share')] + entries | map(attribute='share') | select | list %}
    {% set query = 'select name_key, spelling from ' ~ ref('int_cost_attribution__spellings') ~ " where tag_key = 'team'" %}
    {% for row in (run_query(query).rows if cost_attribution.ca_is_writing() and policies | selectattr('method', 'eq', 'weights') | list else []) %}
        {% do spellings.update({row[0]: row[1]}) %}
    {% endfor %}

    {% set terms = {
        'currency': cost_attribution.ca_setting('currency'),
        'tag_keys': cost_attribution.ca_listed_tag_keys(),
        'idle_policy': [],
        'invoice_share': cost_attribution.ca_with_team_weights(cost_attribution.ca_setting('invoice_share'), spellings),
        'invoices': {},
    } %}
    {% for policy in cost_attribution.ca_setting('idle_policy') %}
        {% do terms.idle_policy.append(cost_attribution.ca_with_team_weights(policy, spellings)) %}
    {% endfor %}
    {% for entry in entries %}
        {% set share = cost_attribution.ca_with_team_weights(entry.share, spellings) if entry.share else none %}
        {% do terms.invoices.update({
            entry.month: cost_attribution.ca_merged(terms.invoices.get(entry.month, {}), {entry.name: {'cents': entry.cents, 'share': share}}),
        }) %}
    {% endfor %}
    {% do return(terms) %}
{% endmacro %}


{# A policy whose weights are [[team, the cost center that the settings give it, a whole number]]. #}
{% macro ca_with_team_weights(policy, spellings) %}
    {% set weights, cost_centers = [], {} %}
    {% for team, cost_center in cost_attribution.ca_setting('cost_centers').items() %}
        {% do cost_centers.update({team | lower: cost_center}) %}
    {% endfor %}
    {% for team, weight in policy.get('weights', {}).items() if weight > 0 %}
        {% set share = weight / policy.weights.values() | sum %}
        {% do weights.append([spellings.get(team | lower, team), cost_centers.get(team | lower), (share * 10 ** 15) | round | int]) %}
    {% endfor %}
    {% do return(cost_attribution.ca_merged(policy, {'weights': weights})) %}
{% endmacro %}


{# The entries of the var, and those of the relation in cost_attribution_sources that it does not repeat. #}
{% macro ca_invoice_entries() %}
    {% set location, most, given, errors = cost_attribution.ca_setting('sources').get('invoices'), 10000, [], [] %}
    {% if location and cost_attribution.ca_is_writing() %}
        {% set described = cost_attribution.ca_present_columns('invoices', ['name', 'share']) %}
        {% set query %}
            select
                {{ cost_attribution.ca_as_type('month', 'text') }} as month_text,
                {{ cost_attribution.ca_as_type('round(sum(amount), 2)', 'text') }} as amount_text
                {%- for column in described %}, nullif(trim({{ cost_attribution.ca_as_type(column, 'text') }}), '') as {{ column }}_text{% endfor %}
            from {{ location }}
            where amount is not null
            group by 1{% for column in described %}, {{ loop.index + 2 }}{% endfor %}
            limit {{ most + 1 }}
        {% endset %}
        {% for row in run_query(query).rows %}
            {% set entry = dict(zip(['month', 'amount'] + described, row)) %}
            {% do given.append(cost_attribution.ca_merged(entry, {'month': modules.re.sub('[ T]00:00:00.*', '', entry.month | string)})) %}
        {% endfor %}
        {% do errors.append('it has more than ' ~ most ~ ' entries') if given | length > most %}
    {% endif %}

    {% set entries = {} %}
    {% for entry in cost_attribution.ca_read_invoices(given, errors) + cost_attribution.ca_setting('invoices') %}
        {% do entries.update({entry.month ~ entry.name | lower: entry}) %}
    {% endfor %}
    {% if errors %}
        {% do exceptions.raise_compiler_error('The invoices in ' ~ location ~ ' cannot be read: ' ~ errors[0] ~ '.') %}
    {% endif %}
    {% do return(entries.values() | list) %}
{% endmacro %}


{# A closed month's invoice entries today. Amounts are today's. An entry that has been billed stays
   when it is removed, and keeps its spelling and the sharing that it had in the first of `earlier` to have it. #}
{% macro ca_closed_invoices(todays, billed, earlier) %}
    {% set entries, spellings = {}, {} %}
    {% for name, entry in billed.items() | list + (todays or {}).items() | list %}
        {% set known = [] %}
        {% for invoices in earlier if name | lower in billed | map('lower') | list %}
            {% for other, earlier_entry in invoices.items() if other | lower == name | lower %}
                {% do known.append(earlier_entry) %}
            {% endfor %}
        {% endfor %}
        {% do spellings.update({name | lower: spellings.get(name | lower, name)}) %}
        {% do entries.update({spellings[name | lower]: {'cents': entry.cents, 'share': (known + [entry])[0].share}}) %}
    {% endfor %}
    {% do return(entries) %}
{% endmacro %}
