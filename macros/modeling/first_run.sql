{#
    A plain `dbt run` or `dbt build` must not fail because this package was installed, and no probe
    can promise that a first run will succeed. So until one has, the models are built only by a
    command that asks for them by name, or that builds a node which reads one.
#}
{% macro ca_log_awaited_first_run() %}
    {% do cost_attribution.ca_log(
        'the cost models have never been built, and this run leaves them out. `dbt run -s attribution` builds them, or says what is missing.'
    ) if model.name == 'cost_attribution__archive_days' %}
{% endmacro %}
