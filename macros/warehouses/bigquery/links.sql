{% macro bigquery__ca_catalog_link(parts, link_settings) %}
    {% if parts | select | list | length < 3 %}
        {% do return({'problem': 'The relation does not name a project, a dataset and a table.'}) %}
    {% elif '*' in parts[2] %}
        {% do return({'problem': 'A wildcard names many tables.'}) %}
    {% endif %}
    {% set project, dataset, table = parts | map('trim', '`') | map('urlencode') | map('replace', '/', '%2F') %}
    {% do return({
        'url': 'https://console.cloud.google.com/bigquery?p=' ~ project ~ '&d=' ~ dataset ~ '&t=' ~ table ~ '&page=table',
    }) %}
{% endmacro %}
