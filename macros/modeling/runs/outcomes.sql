{# How the statements of a node, and the nodes of a run, come to one status. #}

{# Adapters look for relations that may not exist, and carry on when they do not. #}
{% macro ca_is_probe() -%}
    coalesce(statement_type, '') in ('DESCRIBE', 'DESCRIBE_QUERY', 'SHOW')
{%- endmacro %}


{# Whether a statement got something done. dbt tidies up after a failure too, which fixes nothing. #}
{% macro ca_is_successful_work() -%}
    (
        status = 'success'
        and not {{ cost_attribution.ca_is_probe() }}
        and coalesce(statement_type, '') not in ('USE', 'SET', 'UNSET', 'ALTER_SESSION', 'BEGIN', 'COMMIT', 'ROLLBACK')
        and coalesce(statement_type, '') not like '%TRANSACTION'
        and coalesce(statement_type, '') not like 'DROP%'
    )
{%- endmacro %}


{# Values as one text that sorts by time, so that max() finds the latest and never meets a tie. #}
{% macro ca_sortable_by_time(ms, values) -%}
    concat({{ cost_attribution.ca_as_type(ms, 'text') }}{% for value in values %}, '|', coalesce({{ value }}, ''){% endfor %})
{%- endmacro %}


{% macro ca_sortable_ms(sortable) -%}
    cast(nullif({{ cost_attribution.ca_text_part(sortable, "'|'", 1) }}, '') as bigint)
{%- endmacro %}


{% macro ca_sortable_value(sortable, number) -%}
    nullif({{ cost_attribution.ca_text_part(sortable, "'|'", number + 1) }}, '')
{%- endmacro %}


{# A sortable failure, or null if something worked after it. #}
{% macro ca_unresolved_failure(failure, last_worked_ms) -%}
    case when {{ cost_attribution.ca_sortable_ms(failure) }} >= coalesce({{ last_worked_ms }}, 0) then {{ failure }} end
{%- endmacro %}


{#
    An aggregate over the nodes of a run: the failure of its first node to fail. A failed
    statement with no node counts only if nothing worked after it.
#}
{% macro ca_run_failure() -%}
    coalesce(
        min(case when node_id is not null then failure end),
        {{ cost_attribution.ca_unresolved_failure('max(failure)', 'max(last_worked_ms)') }}
    )
{%- endmacro %}


{# Likewise, its environment. A node can set one of its own, and a statement with no node cannot. #}
{% macro ca_run_env() -%}
    coalesce(max(case when node_id is null then env end), max(env))
{%- endmacro %}


{% macro ca_run_fact_columns() %}
    {% do return(['job', 'triggered_by', 'command', 'selector', 'git_sha', 'run_url', 'pull_request']) %}
{% endmacro %}


{# Whether the totals of a node's run are a build. Compiling a node can send queries in its name. #}
{% macro ca_is_build() -%}
    (
        coalesce(node_kind, 'other') != 'other'
        and coalesce(command, 'run') in ('run', 'build', 'seed', 'snapshot', 'test', 'retry')
        and (failure is not null or last_worked_ms is not null)
    )
{%- endmacro %}


{% macro ca_is_full_refresh() -%}
    (coalesce(node_kind, '') = 'relation' and full_refresh_count > 0)
{%- endmacro %}
