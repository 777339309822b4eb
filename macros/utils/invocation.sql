{% macro ca_is_build_command() %}
    {% do return(execute and flags.WHICH in ('run', 'build', 'retry')) %}
{% endmacro %}


{# Whether the node at hand is one of this package's, and not the user's model, hook or query. #}
{% macro ca_is_own_node() %}
    {% do return(model is mapping and model.get('package_name') == 'cost_attribution') %}
{% endmacro %}


{# In a hook on one of our models, our public macros hide the project's own of the same name. #}
{% macro ca_hides_own_macro(name) %}
    {% do return(cost_attribution.ca_is_own_node() and name in (context.get(project_name) or {})) %}
{% endmacro %}


{#
    Whether one of this package's nodes is being compiled in order to be built. Only then may it
    query the warehouse or raise an error: the user's `dbt compile` must not slow down or fail.
#}
{% macro ca_is_building() %}
    {% do return(execute and cost_attribution.ca_is_build_command() and cost_attribution.ca_is_supported() and cost_attribution.ca_is_own_node()) %}
{% endmacro %}


{# --empty and --sample hide rows from a model, which would read as history that has gone. #}
{% macro ca_hides_rows() %}
    {% do return(flags.EMPTY or invocation_args_dict.get('empty') or invocation_args_dict.get('sample')) %}
{% endmacro %}


{% macro ca_is_writing() %}
    {% do return(execute and cost_attribution.ca_is_building() and not cost_attribution.ca_hides_rows()) %}
{% endmacro %}


{# Whether a warning from the adapter would fail the node. #}
{% macro ca_warnings_are_errors() %}
    {% set options = flags.WARN_ERROR_OPTIONS %}
    {% set errors = (options.error or options.include or []) if options else [] %}
    {% do return(flags.WARN_ERROR or errors in ('all', '*') or 'AdapterEventWarning' in errors) %}
{% endmacro %}
