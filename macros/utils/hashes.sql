{% macro ca_hash_length() %}
    {% do return(10) %}
{% endmacro %}


{% macro ca_code_hash_length() %}
    {% do return(8) %}
{% endmacro %}


{# The models compute the same hash in SQL, to find the text that it stands for. #}
{% macro ca_short_hash(text) %}
    {% do return(local_md5(cost_attribution.ca_valid_unicode(text))[:cost_attribution.ca_hash_length()]) %}
{% endmacro %}


{# As much of `head` as fits in `length` before `--` and the hash of `original`. #}
{% macro ca_with_hash(head, original, length) %}
    {% set suffix = '--' ~ cost_attribution.ca_short_hash(original) %}
    {% do return(head[:length - suffix | length] ~ suffix) %}
{% endmacro %}


{% macro ca_shorten(text, length) %}
    {% do return(text if text | length <= length else cost_attribution.ca_with_hash(text, text, length)) %}
{% endmacro %}
