{% macro ca_hidden_text() %}
    {% do return('(hidden)') %}
{% endmacro %}


{% macro ca_looks_like_secret(key, text) %}
    {% set tokens = [
        '(AKIA|ASIA)[0-9A-Z]{16}', 'AIza[\\w-]{35}', 'dapi[0-9a-f]{32}', 'gh[opsu]_\\w{20}', 'github_pat_\\w{20}',
        'glpat-[\\w-]{20}', 'xox[abprs]-[\\w-]{10}', 'sk[-_](live_|test_|proj-)?[A-Za-z0-9]{20}', 'eyJ[\\w-]{10,200}\\.eyJ',
    ] %}
    {% set words = '(password|passwd|secret|token|api_?key|private_?key)' %}
    {% do return(
        modules.re.search('\\b(' ~ tokens | join('|') ~ ')|-----BEGIN |://[^/:@\\s]{1,200}:[^/@\\s]{1,200}@', text) is not none
        or modules.re.search('(?i)' ~ words ~ '"?\\s?[=:]\\s?\\S', text) is not none
        or (text | length >= 8 and modules.re.search('(?i)(^|[_.-])' ~ words ~ '$', key) is not none)
    ) %}
{% endmacro %}


{# The text, with the user, password and secret parameters taken out of each URL in it. #}
{% macro ca_without_credentials(text) %}
    {% if '://' not in text %}
        {% do return(text) %}
    {% endif %}
    {# People leave a `/` in a password unescaped. Digits before it are a port. #}
    {% set text = modules.re.sub('://([^\\s/:@"]+:(?![0-9]+[/?#])[^\\s"]*|[^\\s/"]*)@', '://', text) %}
    {% set parameter = '[\\w-]*(password|passwd|pwd|secret|token|api_?key|access_?key|signature|sig|credential|auth)=[^&#\\s"]*' %}
    {% set text = modules.re.sub('(?i)[&;]' ~ parameter, '', text) %}
    {% set text = modules.re.sub('(?i)\\?' ~ parameter ~ '&', '?', text) %}
    {% do return(modules.re.sub('(?i)[?#]' ~ parameter, '', text)) %}
{% endmacro %}


{# A host as people type it, without its scheme, credentials, path or query. #}
{% macro ca_bare_host(host) %}
    {% do return(modules.re.split('[/?#]', cost_attribution.ca_without_credentials('://' ~ host.strip().split('://')[-1])[3:])[0]) %}
{% endmacro %}
