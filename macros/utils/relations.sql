{# One of this package's models, found without depending on it. None if it is disabled. #}
{% macro ca_model_relation(name) %}
    {% set node = graph.nodes.get('model.cost_attribution.' ~ name) if execute %}
    {% do return(api.Relation.create(database=node.database, schema=node.schema, identifier=node.alias) if node else none) %}
{% endmacro %}


{# The same, but none unless it has been built. #}
{% macro ca_built_relation(name) %}
    {% set relation = cost_attribution.ca_model_relation(name) if cost_attribution.ca_is_building() %}
    {% do return(adapter.get_relation(relation.database, relation.schema, relation.identifier) if relation else none) %}
{% endmacro %}


{# The same for a model that the caller reads, which under --defer can be another environment's. #}
{% macro ca_built_input(name) %}
    {% set relation = builtins.ref(name) %}
    {% do return(adapter.get_relation(relation.database, relation.schema, relation.identifier)) %}
{% endmacro %}


{# A mart's name for an analysis, where ref() would fail to parse on a target without the models. #}
{% macro ca_mart(name) %}
    {% do return(cost_attribution.ca_model_relation('cost_attribution__' ~ name) or 'cost_attribution__' ~ name) %}
{% endmacro %}


{#
    A model for a data test that reads several. With ref(), an orchestrator that runs and tests one
    model at a time would start the test after the first of them. So the test depends only on
    `reconciliation`, which is built after all of them.
#}
{% macro ca_finished_model(name) %}
    {% set last = ref('cost_attribution__reconciliation') %}
    {% set node = graph.nodes.get('model.cost_attribution.' ~ name) if execute else none %}
    {% if not node %}
        {% do return(last) %}
    {% endif %}
    {% set deferred = node.get('defer_relation') %}
    {% set is_deferred = deferred and flags.WHICH in ('test', 'build') and not adapter.get_relation(node.database, node.schema, node.alias) %}
    {% do return(deferred.relation_name if is_deferred else cost_attribution.ca_model_relation(name)) %}
{% endmacro %}


{# A node's file from the root of its package. dbt 2 gives it from the root of the project. #}
{% macro ca_path_in_package(node) %}
    {% set path = node.original_file_path | replace('\\', '/') %}
    {% do return(modules.re.sub('^[^/]*packages/[^/]+/', '', path) if node.package_name != project_name else path) %}
{% endmacro %}
