{# 'before' or 'after' for the days of comparison.sql, and null for any other. #}
{% set compared = all_rows.comparison | first | default(none) %}
{% set compared_side %}
    {% if compared %}
        case
            when {{ ca_in_period('usage_date', [period.earlier_first_date, compared.before_last_date]) }} then 'before'
            when {{ ca_in_period('usage_date', [period.first_date, compared.after_last_date]) }} then 'after'
        end
    {% else %}
        {{ ca_null_as('text') }}
    {% endif %}
{% endset %}
