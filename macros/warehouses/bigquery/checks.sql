{% macro ca_bigquery_checks() %}
    {% set limits = cost_attribution.ca_bigquery_tagging().limits %}
    {% do return({
        'setup': cost_attribution.ca_bigquery_setup_findings,
        'value_limit': 'Use at most ' ~ limits.length ~ ' lower-case letters, digits, _ and -.',
        'count_limit': 'A job has at most ' ~ limits.labels ~ ' labels, among them those of dbt and this package.',
    }) %}
{% endmacro %}


{% macro ca_bigquery_setup_findings(project) %}
    {% do return([] if project.query_comment.job_label else [cost_attribution.ca_setup_finding(
        'missing-job-label', 'query-comment lacks job-label: true, so BigQuery jobs get no labels.',
        'Run `cost-attribution init`, or set query-comment.job-label to true.'
    )]) %}
{% endmacro %}


{# BigQuery enforces this limit on its estimate, which for the views of jobs is far above what it bills. #}
{% macro bigquery__ca_profile_warnings() %}
    {% do return([{
        'message': 'The profile has maximum_bytes_billed: ' ~ target.maximum_bytes_billed ~ ', and BigQuery can refuse to read its jobs under that limit.',
        'fix': 'Remove it from the target that builds the cost models.',
    }] if target.get('maximum_bytes_billed') else []) %}
{% endmacro %}
