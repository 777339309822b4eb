-- One row per database, schema, table, task or pipe that has a listed tag, with a column for each.
{% if ca_stages("snowflake") %}
    {% set table, columns = ca_readable_tables().tag_references, {"object_key": "text"} %}
    {% for key in ca_vendor_tag_keys() %}
        {% do columns.update({"value_" ~ loop.index: "text"}) %}
    {% endfor %}

    {% if table %}
        select
            lower(
                case
                    upper(domain)
                    when 'DATABASE'
                    then object_name
                    when 'SCHEMA'
                    then object_database || '.' || object_name
                    -- The history of pipes has their names without their schemas.
                    when 'PIPE'
                    then 'pipe ' || {{ ca_as_type("object_id", "text") }}
                    else object_database || '.' || object_schema || '.' || object_name
                end
            ) as object_key
            {% for key in ca_vendor_tag_keys() %}
                ,
                max(
                    case
                        when
                            replace(lower(tag_name), '_', '')
                            = {{ ca_text_literal(key | lower | replace("_", "")) }}
                        then nullif(tag_value, '')
                    end
                ) as value_{{ loop.index }}
            {% endfor %}
        from {{ table }}
        where
            object_deleted is null
            and upper(domain) in ('DATABASE', 'SCHEMA', 'TABLE', 'VIEW', 'TASK', 'PIPE')
        group by 1
    {% else %} {{ ca_literal_rows(columns, []) }}
    {% endif %}
{% endif %}
