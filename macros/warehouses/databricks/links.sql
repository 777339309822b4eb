{% macro databricks__ca_catalog_link_settings() %}
    {% do return(cost_attribution.ca_databricks_workspace(
        target.get('host') or '', target.get('http_path') or '', cost_attribution.ca_setting('databricks_workspace_id', cost_attribution.ca_databricks_settings())
    )) %}
{% endmacro %}


{# {'host', 'id'} of the workspace, or {'problem'}. Nothing else of the profile's text is kept. #}
{% macro ca_databricks_workspace(typed_host, http_path, configured_id) %}
    {% set host = cost_attribution.ca_bare_host(typed_host) | lower %}
    {% if not modules.re.fullmatch('[a-z0-9-]+(\\.[a-z0-9-]+)+(:[0-9]+)?', host) %}
        {% do return({'problem': 'The profile has no workspace host.'}) %}
    {% endif %}

    {% set ids = [
        cost_attribution.ca_first_group('^adb-([0-9]+)\\.[0-9]+\\.azuredatabricks\\.net(?::|$)', host),
        cost_attribution.ca_first_group('^([0-9]+)\\.[0-9]+\\.gcp\\.databricks\\.com(?::|$)', host),
        cost_attribution.ca_first_group('[?&]o=([0-9]+)', typed_host),
        cost_attribution.ca_first_group('[?&]o=([0-9]+)', http_path),
        configured_id,
    ] | select | unique | list %}
    {% if ids | length > 1 %}
        {% do return({
            'problem': 'The profile and cost_attribution_databricks_workspace_id name more than one workspace: ' ~ ids | join(', ') ~ '.'
        }) %}
    {% endif %}
    {% do return({'host': host, 'id': ids | join}) %}
{% endmacro %}


{% macro databricks__ca_catalog_link(parts, workspace) %}
    {% if workspace.problem %}
        {% do return(workspace) %}
    {% elif parts | reject | list %}
        {% do return({'problem': 'The relation has no catalog.'}) %}
    {% endif %}
    {% set path = parts | map('trim', '`') | map('urlencode') | map('replace', '/', '%2F') | join('/') %}
    {% do return({'url': 'https://' ~ workspace.host ~ '/explore/data/' ~ path ~ ('?o=' ~ workspace.id if workspace.id)}) %}
{% endmacro %}


{% macro ca_read_workspace_id(given, errors) %}
    {% if not modules.re.fullmatch('[0-9]{1,20}', given | string | trim) %}
        {% do errors.append("it must be the digits that follow ?o= in the workspace's address") %}
    {% endif %}
    {% do return(given | string | trim) %}
{% endmacro %}
