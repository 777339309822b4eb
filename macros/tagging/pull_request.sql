{# The number of the pull request that CI is building, or ''. Nothing but a number is ever sent. #}
{% macro ca_pull_request_from_ci() %}
    {% for variable, before, after in [
        ('DBT_CLOUD_PR_ID', '', ''),
        ('GITHUB_REF', 'refs/pull/', '/(?:merge|head)'),
        ('CI_MERGE_REQUEST_IID', '', ''),
        ('SYSTEM_PULLREQUEST_PULLREQUESTNUMBER', '', ''),
        ('SYSTEM_PULLREQUEST_PULLREQUESTID', '', ''),
        ('BITBUCKET_PR_ID', '', ''),
        ('CIRCLE_PULL_REQUEST', '.*/', '/?'),
        ('BUILDKITE_PULL_REQUEST', '', ''),
    ] if env_var(variable, '') %}
        {% set pattern = before ~ '(' ~ cost_attribution.ca_pull_request_pattern() ~ ')' ~ after %}
        {% set found = modules.re.fullmatch(pattern, env_var(variable) | trim) %}
        {% if found %}
            {% do return(found.group(1)) %}
        {% endif %}
    {% endfor %}
    {% do return('') %}
{% endmacro %}
