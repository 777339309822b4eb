{# A document for each node but the tests, with what its place in the graph means for it. The lists
   hold node numbers.

   exposures        those that it is upstream of
   sole_exposure    the one that all it feeds ends in
   views_above      the views that consumers have read, and that read it
   readers, inputs  the nearest nodes below and above it that are not views, unless there are too many
   unread_end       the unread model that it alone feeds, or itself, if it is unread #}
{% macro ca_node_link_documents() %}
    {% set nodes, parents, numbers, views, stored, exposures = {}, {}, {}, {}, {}, {} %}
    {% for node_id, node in cost_attribution.ca_project_nodes().items() | sort(attribute='0') if node.resource_type not in ('test', 'unit_test') %}
        {% set number = loop.index | string %}
        {% do nodes.update({node_id: node}) %}
        {% do numbers.update({node_id: number}) %}
        {% do (
            exposures if node.resource_type == 'exposure'
            else views if node.config.get('materialized') in ('view', 'ephemeral') and node.resource_type == 'model'
            else stored if node.resource_type in ('model', 'seed', 'snapshot', 'source')
            else {}
        ).update({node_id: number}) %}
    {% endfor %}
    {% for node_id, node in nodes.items() %}
        {% do parents.update({node_id: (node.get('depends_on', {}).get('nodes') or []) | select('in', nodes) | unique(case_sensitive=true) | list}) %}
    {% endfor %}

    {% set children, use, most = cost_attribution.ca_reversed_links(parents), cost_attribution.ca_fetch_node_use(), cost_attribution.ca_advice_limits().most_links %}
    {% set order = cost_attribution.ca_children_first(parents, children) %}
    {% set read_views = {} %}
    {% for node_id in use.ever_read if node_id in views %}
        {% do read_views.update({node_id: numbers[node_id]}) %}
    {% endfor %}
    {% set lists = {
        'exposures': cost_attribution.ca_collect_marks(order, children, exposures, nodes),
        'views_above': cost_attribution.ca_collect_marks(order, children, read_views, views),
        'readers': cost_attribution.ca_collect_marks(order, children, stored, views, most),
        'inputs': cost_attribution.ca_collect_marks(order | reverse | list, parents, stored, views, most),
    } %}
    {% for node_id, readers in use.readers.items() if node_id in stored %}
        {% for reader in readers if reader in stored %}
            {% do lists.inputs[reader].update({numbers[node_id]: true}) %}
        {% endfor %}
    {% endfor %}
    {% set ends = cost_attribution.ca_sole_ends(order, children) %}
    {% set unread_ends = cost_attribution.ca_sole_ends(cost_attribution.ca_unread_nodes(nodes, parents, order, use), children) %}

    {% set documents = [] %}
    {% for node_id, node in nodes.items() %}
        {% set document = {'node_id': node_id, 'node_number': numbers[node_id]} %}
        {% for name, collected in lists.items() if name in ('exposures', 'views_above') or node_id in stored %}
            {% set marks = collected.get(node_id, {}) %}
            {% if name == 'readers' %}
                {% for reader in use.readers.get(node_id, []) if reader in numbers %}
                    {% do marks.update({numbers[reader]: true}) %}
                {% endfor %}
            {% endif %}
            {% do document.update({name: '?' if name in ('readers', 'inputs') and marks | length > most else marks | join(',')}) if marks %}
        {% endfor %}
        {% do document.update(sole_exposure=ends[node_id]) if ends[node_id] in exposures %}
        {% do document.update(unread_end=unread_ends[node_id], feeds=children[node_id] | length | string) if node_id in unread_ends %}
        {% do document.update(dismissed=cost_attribution.ca_dismissed_kinds(node) | join(',')) if cost_attribution.ca_dismissed_kinds(node) %}
        {% do documents.append(document) %}
    {% endfor %}
    {% do return(documents) %}
{% endmacro %}


{% macro ca_node_link_fields() %}
    {% do return(['node_id', 'node_number', 'exposures', 'sole_exposure', 'views_above', 'readers', 'inputs', 'unread_end', 'feeds', 'dismissed']) %}
{% endmacro %}


{# The nodes of `order` that nothing needs. #}
{% macro ca_unread_nodes(nodes, parents, order, use) %}
    {# Where no node at all is read, consumers must be reading copies under other names. #}
    {% if use.seen_days < cost_attribution.ca_advice_limits().unread_days or not use.recently_read %}
        {% do return([]) %}
    {% endif %}
    {% set needed, links, names_no_views = [], cost_attribution.ca_merged(parents, {}), cost_attribution.ca_warehouse_facts().names_no_views %}
    {% set sources = {} %}
    {% for node in nodes.values() if node.resource_type == 'source' %}
        {% do sources.update({cost_attribution.ca_relation_key(node): true}) %}
    {% endfor %}
    {# A view that has left the project stays in the warehouse, and may still be read. #}
    {% for node_id, listed in use.deleted_views.items() %}
        {% do links.update({node_id: listed[0].split(',')}) %}
        {% do needed.append(node_id) if node_id in use.recently_read %}
    {% endfor %}
    {% for node_id in use.deleted_views %}
        {% do links.update({node_id: links[node_id] | select('in', links) | list}) %}
    {% endfor %}
    {% for node_id, node in nodes.items() %}
        {% set materialized = node.config.get('materialized') %}
        {% do needed.append(node_id) if (
            node.resource_type not in ('model', 'seed')
            or materialized not in ('table', 'view', 'incremental', 'ephemeral', 'seed', 'materialized_view', 'dynamic_table', 'streaming_table')
            or (node.get('access') or node.config.get('access')) == 'public'
            or node_id in use.recently_read
            or cost_attribution.ca_relation_key(node) in sources
            or (node_id not in use.old_enough and materialized != 'ephemeral')
            or (names_no_views and materialized == 'view')
            or 'unread' in cost_attribution.ca_dismissed_kinds(node)
        ) %}
        {% for reader in use.readers.get(node_id, []) if reader in links %}
            {% do links.update({reader: links[reader] + [node_id]}) %}
        {% endfor %}
    {% endfor %}
    {% do return(order | reject('in', cost_attribution.ca_reachable(needed, links)) | list) %}
{% endmacro %}


{# The kinds of saving that a node's meta dismisses, with a reason for all of them or for each. #}
{% macro ca_dismissed_kinds(node) %}
    {% set given = (node.config.get('meta') or {}).get('dismiss_savings') or (node.get('meta') or {}).get('dismiss_savings') %}
    {% if not given %}
        {% do return([]) %}
    {% endif %}
    {% set kinds, dismissed = cost_attribution.ca_action_methods().values() | unique | list, [] %}
    {% for kind, reason in (given if given is mapping else cost_attribution.ca_each_key_as(kinds, given)).items() %}
        {% do dismissed.append(kind) if kind in kinds and reason is string and reason | trim %}
    {% endfor %}
    {% do return(dismissed) %}
{% endmacro %}


{# What history says of the nodes. `readers` has the models that read a node without depending on it directly. #}
{% macro ca_fetch_node_use() %}
    {% set reads, nodes = builtins.ref('cost_attribution__archive_reads'), builtins.ref('cost_attribution__archive_nodes') %}
    {% set since = cost_attribution.ca_date_literal(cost_attribution.ca_add_days(cost_attribution.ca_advice_period()[1], 1 - cost_attribution.ca_advice_limits().unread_days)) %}
    {% set query %}
        with node_reads as (
            select nodes.node_id, reads.usage_date, reads.consumer_reads, reads.reading_models
            from {{ reads }} as reads
            inner join {{ nodes }} as nodes on reads.relation_key = nodes.relation_key
        ),

        lists as (select distinct node_id, reading_models from node_reads where usage_date >= {{ since }} and reading_models is not null),

        readers as ({{ cost_attribution.ca_with_each_item('lists', 'reading_models', 'reader_id') }})

        select case when max(usage_date) >= {{ since }} then 'recently_read' else 'ever_read' end as fact, node_id, '' as detail
        from node_reads
        where consumer_reads > 0
        group by node_id

        union all

        select distinct 'readers', readers.node_id, readers.reader_id
        from readers
        inner join {{ nodes }} as nodes on readers.reader_id = nodes.node_id
        where
            readers.reader_id != readers.node_id
            and replace(concat(',', coalesce(nodes.depends_on, ''), ','), concat(',', readers.node_id, ','), '')
            = concat(',', coalesce(nodes.depends_on, ''), ',')

        union all

        -- A node is as old as its present relation, in the environment in which it has cost most.
        select 'old_enough', ages.node_id, ''
        from (
            select
                node_id,
                min(usage_date) as first_date,
                row_number() over (partition by node_id order by coalesce(sum(cost), 0) desc, min(usage_date) desc) as place
            from {{ builtins.ref('int_cost_attribution__priced_usage') }}
            where node_id is not null
            group by node_id, env
        ) as ages
        inner join {{ nodes }} as nodes on ages.node_id = nodes.node_id
        where ages.place = 1 and greatest(ages.first_date, coalesce({{ cost_attribution.ca_utc_date('nodes.moved_at') }}, ages.first_date)) <= {{ since }}

        union all

        select 'deleted_views', node_id, depends_on
        from {{ nodes }}
        where not is_current and materialization in ('view', 'ephemeral') and depends_on is not null

        union all

        select 'seen_days', '', {{ cost_attribution.ca_as_type('seen_days', 'text') }} from ({{ cost_attribution.ca_days_of_reads(reads) }}) as seen
    {% endset %}
    {% set use = {'recently_read': {}, 'ever_read': {}, 'old_enough': {}, 'readers': {}, 'deleted_views': {}, 'seen_days': {}} %}
    {% for row in run_query(query).rows %}
        {% do use[row[0]].update({row[1] or '': use[row[0]].get(row[1], []) + [row[2]]}) %}
    {% endfor %}
    {% do return(cost_attribution.ca_merged(use, {
        'ever_read': cost_attribution.ca_merged(use.ever_read, use.recently_read), 'seen_days': use.seen_days[''][0] | int,
    })) %}
{% endmacro %}
