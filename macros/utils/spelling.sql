{# The candidate that shares the most pairs of letters with `text`, if it shares half. #}
{% macro ca_closest_text(text, candidates) %}
    {% set best = namespace(text=none, score=0.499) %}
    {% set pairs = cost_attribution.ca_letter_pairs(text) %}
    {% for candidate in candidates %}
        {% set others = cost_attribution.ca_letter_pairs(candidate) %}
        {% set score = 2 * pairs | select('in', others) | list | length / (pairs | length + others | length) %}
        {% if score > best.score %}
            {% set best.text, best.score = candidate, score %}
        {% endif %}
    {% endfor %}
    {% do return(best.text) %}
{% endmacro %}


{% macro ca_letter_pairs(text) %}
    {% set padded = ' ' ~ cost_attribution.ca_bare_letters(text) ~ ' ' %}
    {% set pairs = {} %}
    {% for at in range(padded | length - 1) %}
        {% do pairs.update({padded[at:at + 2]: true}) %}
    {% endfor %}
    {% do return(pairs) %}
{% endmacro %}


{% macro ca_bare_letters(text) %}
    {% do return(modules.re.sub('[\\W_]', '', text | string | lower)) %}
{% endmacro %}


{#
    The one of `keys` that `written` is, or is a typo for. Stricter than ca_closest_text(), because
    other tools keep their own keys in `meta`: `term` is not a typo for `team`.
#}
{% macro ca_key_meant(written, keys) %}
    {% set letters = cost_attribution.ca_bare_letters(written) %}
    {% for key in ([written] if written in keys else keys) %}
        {% set right = cost_attribution.ca_bare_letters(key) %}
        {% if letters == right ~ 's' or (letters[:1] == right[:1] and letters | sort == right | sort) %}
            {% do return(key) %}
        {% elif right | length >= 8 and (letters | length - right | length) | abs <= 1
            and cost_attribution.ca_less_one_letter(letters) | select('in', cost_attribution.ca_less_one_letter(right)) | list %}
            {% do return(key) %}
        {% endif %}
    {% endfor %}
    {% do return(none) %}
{% endmacro %}


{% macro ca_less_one_letter(text) %}
    {% set shorter = [text] %}
    {% for at in range(text | length) %}
        {% do shorter.append(text[:at] ~ text[at + 1:]) %}
    {% endfor %}
    {% do return(shorter) %}
{% endmacro %}
