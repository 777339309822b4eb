{# {tag key: its column in the marts}. An item is a key, or {key: column}. #}
{% macro ca_read_tag_columns(given, errors) %}
    {% set taken, columns = cost_attribution.ca_mart_column_names(), {} %}
    {% for item in ([given] if given is mapping else cost_attribution.ca_read_list(given, errors)) %}
        {% for key, asked in (item.items() if item is mapping else [(item, none)]) %}
            {% set column = asked or ('tag_' ~ key if key in taken else key) %}
            {% if key is not string or column is not string or not modules.re.fullmatch(cost_attribution.ca_tag_limits().key_pattern, column) %}
                {% do errors.append(
                    "'" ~ column ~ "' cannot name a column. Use lower-case letters, digits and _, or write {tag key: column}"
                ) %}
            {% elif key in cost_attribution.ca_hierarchy_keys() or column in taken or column in columns.values() and columns.get(key) != column %}
                {% do errors.append("'" ~ (asked or key) ~ "' is already the name of a column") %}
            {% elif key.startswith('cost_tag_') %}
                {% do errors.append("name the tag '" ~ key[9:] ~ "', without the cost_tag_ that it has in meta") %}
            {% else %}
                {% do columns.update({key: column}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{# The columns of the marts that show tags. A test holds this list to the built marts. A tag column may replace `pull_request`. #}
{% macro ca_mart_column_names() %}
    {% do return('
        allocated_by build_reason bytes_scanned bytes_spilled cost_type exposures last_read_at parents reads_last_30_days
        category code_hash command cost cost_center currency dbt_tags ended_at env
        error_code execution_seconds git_sha has_unpriced_usage includes_idle invocation_id is_current
        is_full_refresh is_provisional job materialization node_id node_name owner_source package_name parent_id
        path price_source project_name quantity query_count query_id queued_seconds rebuilt_parent_id
        relation_name relation_url relation_url_problem resource_id resource_name resource_type role_name
        rows_written run_url selector service sku started_at status team tool triggered_by unit unit_price
        usage_date usage_hour user_name group_name asset_id pattern_id
    '.split()) %}
{% endmacro %}
