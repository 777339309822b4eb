{#
    What a check returns. `subject` tells it from the check's other findings on a node, and is what
    a baseline records. `origin` is the written tag or the config that causes it, if one does.
#}
{% macro ca_finding(check_id, subject, message, fix, origin=none) %}
    {% do return({'rule': check_id, 'subject': subject, 'message': message, 'fix': fix, 'origin': origin}) %}
{% endmacro %}


{# A finding about dbt_project.yml as a whole. #}
{% macro ca_setup_finding(check_id, message, fix, subject='project') %}
    {% do return(cost_attribution.ca_finding(check_id, subject, message, fix, {'level': 'project'})) %}
{% endmacro %}


{# This is information and not a dbt warning, which would fail the run under --warn-error. #}
{% macro ca_log(message) %}
    {% do log('cost_attribution: ' ~ message, info=true) %}
{% endmacro %}


{# A user's text for a message: quoted, on one line, and short. #}
{% macro ca_quoted_text(text) %}
    {% set text = text | string %}
    {% set short = text if text | length <= 140 else text[:60] ~ '...' ~ text[-20:] %}
    {# Invisible characters, and accents that are characters of their own, make values look alike. #}
    {% set is_plain = not modules.re.search(
        '[\\x00-\\x1f\\x7f-\\xa0\\xad\\u0300-\\u036f\\u2000-\\u200f\\u2028-\\u202f\\u205f-\\u206f\\u3000\\ufeff]', short
    ) and cost_attribution.ca_valid_unicode(short) == short %}
    {% do return("'" ~ short ~ "'" if is_plain else tojson(short)) %}
{% endmacro %}


{# The first few of `items`, and how many more there are. #}
{% macro ca_first_few(items, count) %}
    {% do return(items[:count] | join(', ') ~ (' and ' ~ (items | length - count) ~ ' more' if items | length > count else '')) %}
{% endmacro %}
