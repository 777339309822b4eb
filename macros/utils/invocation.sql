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
    {% do return(cost_attribution.ca_is_in_build() and not cost_attribution.ca_awaits_first_run()) %}
{% endmacro %}


{% macro ca_is_in_build() %}
    {% do return(execute and cost_attribution.ca_is_build_command() and cost_attribution.ca_is_supported() and cost_attribution.ca_is_own_node()) %}
{% endmacro %}


{# Whether the command asks for this package by name, and does not only take it along. #}
{% macro ca_is_asked_for() %}
    {% if invocation_args_dict.get('selector') %}
        {% for node_id in selected_resources if node_id.split('.')[1] != 'cost_attribution' %}
            {% do return(false) %}
        {% endfor %}
        {% do return(true) %}
    {% endif %}
    {% set selection = invocation_args_dict.get('select') or [] %}
    {% do return(modules.re.search('cost_attribution|\\battribution\\b', selection if selection is string else selection | join(' ')) is not none) %}
{% endmacro %}


{# Whether the models are left out of this run: see modeling/first_run.sql. #}
{% macro ca_awaits_first_run() %}
    {% if cost_attribution.ca_is_asked_for() %}
        {% do return(false) %}
    {% endif %}
    {# A first run that failed early leaves some tables behind. These two come near its end. #}
    {% for name in ['cost_attribution__reconciliation', 'cost_attribution__archive_closings'] %}
        {% set node = graph.nodes.get('model.cost_attribution.' ~ name) %}
        {% if not node or adapter.get_relation(node.database, node.schema, node.alias) or cost_attribution.ca_deferred_relation(name) %}
            {% do return(false) %}
        {% endif %}
    {% endfor %}
    {% do return(not cost_attribution.ca_asked_once('has_reader', cost_attribution.ca_selects_a_reader)) %}
{% endmacro %}


{# Whether a selected node of the user's has a ref() to one of this package's models. #}
{% macro ca_selects_a_reader() %}
    {% for node_id in selected_resources if node_id.split('.')[1] != 'cost_attribution' and node_id in graph.nodes
        and 'model.cost_attribution.' in (graph.nodes[node_id].depends_on.nodes or []) | join(' ') %}
        {% do return(true) %}
    {% endfor %}
    {% do return(false) %}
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


{#
    {config: its values} for what a section of the root's dbt_project.yml sets under this package's
    name and reaches the node at hand, outermost first. dbt 2 does not show the file.
#}
{% macro ca_configs_set_for_package(section) %}
    {% set configs, walk = {}, namespace(block=adapter.config[section] if adapter.config is defined else none) %}
    {% for folder in model.fqn %}
        {% set walk.block = walk.block.get(folder) if walk.block is mapping else none %}
        {% for key, value in (walk.block.items() if walk.block is mapping else []) %}
            {% do configs.update({key.lstrip('+'): configs.get(key.lstrip('+'), []) + [value]}) %}
        {% endfor %}
    {% endfor %}
    {% do return(configs) %}
{% endmacro %}


{# The answer of the macro `ask`, which all nodes of a run share through `graph`. None on dbt 2, which has no such place. #}
{% macro ca_once_per_run(name, ask, arguments=[]) %}
    {% set key = 'cost_attribution_' ~ name %}
    {% do graph.setdefault(key, ask(*arguments)) if adapter.config is defined and key not in graph %}
    {% do return(graph.get(key)) %}
{% endmacro %}


{# The same, but on dbt 2 each node asks once, and keeps the answer as JSON among its results. #}
{% macro ca_asked_once(name, ask, arguments=[]) %}
    {% if adapter.config is defined %}
        {% do return(cost_attribution.ca_once_per_run(name, ask, arguments)) %}
    {% endif %}
    {% set key = 'cost_attribution_' ~ name %}
    {% set stored = load_result(key) %}
    {% set answer = stored.response.message if stored else tojson([ask(*arguments)]) %}
    {% do store_raw_result(name=key, message=answer) %}
    {% do return(fromjson(answer)[0]) %}
{% endmacro %}


{# Whether `doctor` has called, which may ask the warehouse what a build would. #}
{% macro ca_is_examining() %}
    {% do return(execute and env_var('COST_ATTRIBUTION_DOCTOR', '') == '1') %}
{% endmacro %}
