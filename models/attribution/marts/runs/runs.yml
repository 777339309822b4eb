models:
  - name: cost_attribution__runs
    description: One row per dbt invocation, with or without a job.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_runs_has_a_unique_key
          arguments:
            columns: [invocation_id]
    columns:
      - {name: invocation_id, description: '{{ doc("cost_attribution_invocation_id") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: job, description: '{{ doc("cost_attribution_job") }}'}
      - {name: triggered_by, description: '{{ doc("cost_attribution_triggered_by") }}'}
      - {name: command, description: '{{ doc("cost_attribution_command") }}'}
      - {name: selector, description: '{{ doc("cost_attribution_selector") }}'}
      - {name: git_sha, description: '{{ doc("cost_attribution_git_sha") }}'}
      - {name: run_url, description: '{{ doc("cost_attribution_run_url") }}'}
      - {name: pull_request, description: '{{ doc("cost_attribution_pull_request") }}'}
      - {name: is_full_refresh, description: '{{ doc("cost_attribution_is_full_refresh") }}'}
      - {name: started_at, description: '{{ doc("cost_attribution_run_started_at") }}'}
      - {name: ended_at, description: '{{ doc("cost_attribution_run_ended_at") }}'}
      - {name: status, description: '{{ doc("cost_attribution_run_status") }}'}
      - name: error_code
        description: The error code of the first node to fail. The message is never kept.
      - name: nodes_built
        description: The models, seeds and snapshots that were built.
      - name: tests_run
        description: The tests whose queries ran, whatever they found.
      - name: nodes_failed
        description: The nodes that failed or were cancelled.
      - {name: query_count, description: '{{ doc("cost_attribution_query_count") }}'}
      - {name: rows_written, description: '{{ doc("cost_attribution_rows_written") }}'}
      - {name: queued_seconds, description: '{{ doc("cost_attribution_queued_seconds") }}'}
      - {name: execution_seconds, description: '{{ doc("cost_attribution_execution_seconds") }}'}
      - name: source_loads
        description: >-
          The statements by other tools that wrote to the project's sources since the previous run
          of this job and environment started. It is null for a first run, and until the warehouse
          has named any such load.
      - name: source_rows_loaded
        description: The rows that those statements wrote.
      - name: last_source_load_at
        description: When the last load before this run ended, in UTC.
      - {name: cost, description: '{{ doc("cost_attribution_cost") }}'}
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: is_provisional, description: '{{ doc("cost_attribution_run_is_provisional") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}

  - name: cost_attribution__node_runs
    description: One row per node and invocation, with why it was built.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_node_runs_has_a_unique_key
          arguments:
            columns: [invocation_id, node_id]
    columns:
      - {name: invocation_id, description: '{{ doc("cost_attribution_invocation_id") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: materialization, description: '{{ doc("cost_attribution_materialization") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: job, description: '{{ doc("cost_attribution_job") }}'}
      - {name: triggered_by, description: '{{ doc("cost_attribution_triggered_by") }}'}
      - {name: command, description: '{{ doc("cost_attribution_command") }}'}
      - {name: selector, description: '{{ doc("cost_attribution_selector") }}'}
      - {name: git_sha, description: '{{ doc("cost_attribution_git_sha") }}'}
      - {name: run_url, description: '{{ doc("cost_attribution_run_url") }}'}
      - {name: pull_request, description: '{{ doc("cost_attribution_pull_request") }}'}
      - {name: code_hash, description: '{{ doc("cost_attribution_code_hash") }}'}
      - {name: is_full_refresh, description: '{{ doc("cost_attribution_is_full_refresh") }}'}
      - {name: started_at, description: '{{ doc("cost_attribution_run_started_at") }}'}
      - {name: ended_at, description: '{{ doc("cost_attribution_run_ended_at") }}'}
      - {name: status, description: '{{ doc("cost_attribution_node_status") }}'}
      - {name: error_code, description: '{{ doc("cost_attribution_error_code") }}'}
      - name: build_reason
        description: >-
          The first that holds of `first_seen`, `full_refresh`, `code_changed`, `retry`,
          `parent_rebuilt` and `no_known_change`, against the node's last successful build in this
          environment. It is null for what is not a build, such as a hook or a compile.
      - name: rebuilt_parent_id
        description: For `parent_rebuilt`, the parent that was built last.
      - {name: query_count, description: '{{ doc("cost_attribution_query_count") }}'}
      - {name: rows_written, description: '{{ doc("cost_attribution_rows_written") }}'}
      - {name: queued_seconds, description: '{{ doc("cost_attribution_queued_seconds") }}'}
      - {name: execution_seconds, description: '{{ doc("cost_attribution_execution_seconds") }}'}
      - {name: cost, description: '{{ doc("cost_attribution_cost") }}'}
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: is_provisional, description: '{{ doc("cost_attribution_run_is_provisional") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - {name: bytes_scanned, description: '{{ doc("cost_attribution_bytes_scanned") }}'}
      - {name: bytes_spilled, description: '{{ doc("cost_attribution_bytes_spilled") }}'}

  - name: cost_attribution__jobs
    description: >-
      One row per job and environment that has run recently, with its last run and when the next is
      expected.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_jobs_has_a_unique_key
          arguments:
            columns: [job, env]
    columns:
      - {name: job, description: '{{ doc("cost_attribution_job") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - name: last_invocation_id
        description: The job's last invocation.
      - name: last_started_at
        description: When the last run started, in UTC.
      - name: seconds_since_last_run
        description: From that start until `checked_at`.
      - {name: last_status, description: '{{ doc("cost_attribution_run_status") }}'}
      - name: last_success_at
        description: When the last successful run started, in UTC.
      - name: last_success_seconds
        description: How long that run took.
      - {name: selector, description: '{{ doc("cost_attribution_selector") }}'}
      - {name: git_sha, description: '{{ doc("cost_attribution_git_sha") }}'}
      - {name: run_url, description: '{{ doc("cost_attribution_run_url") }}'}
      - name: next_expected_at
        description: When the next run should start, in UTC, or null for a job with no rhythm.
      - name: is_overdue
        description: Whether that start should have shown in history by `checked_at`.
      - name: checked_at
        description: When this table was built, in UTC.

  - name: cost_attribution__cost_changes
    description: >-
      One row per node and driver of the change in cost between two periods, by default the last 7
      complete days and the 7 before. Where all usage has a price, the amounts sum exactly to the
      change in the ledger.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_cost_changes_has_a_unique_key
          arguments:
            columns: [category, node_id, team, tool, asset_id, resource_name, driver]
    columns:
      - {name: category, description: '{{ doc("cost_attribution_category") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - name: team
        description: The team. For a node, it is that of the later period if it ran then.
      - name: driver
        description: >-
          For a node, `new`, `removed`, `run_count`, `usage_per_run`, `full_refreshes`,
          `failed_runs`, `price`, `storage` or `upkeep`. For the rest of the bill, `idle`,
          `other_queries` or `other_services`. For either, `unpriced` is usage whose cost is unknown.
      - name: amount
        description: >-
          The driver's part of the change, which is positive for a rise and never zero. It is null
          for `unpriced`.
      - name: has_unpriced_usage
        description: Whether the row's node, or its tool, team and resource, also has an `unpriced` row.
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - name: before_first_date
        description: The first day of the earlier period.
      - name: before_last_date
        description: The last day of the earlier period.
      - name: after_first_date
        description: The first day of the later period.
      - name: after_last_date
        description: The last day of the later period.
      - name: tool
        description: The tool, for cost that has no node.
      - {name: asset_id, description: '{{ doc("cost_attribution_asset_id") }}'}
      - name: pattern_id
        description: The pattern that explains at least a fifth of the amount, if one does.
      - name: resource_name
        description: The resource, for cost that has no node and is not idle.

  - name: cost_attribution__code_changes
    description: >-
      One row per recent change of a node's code in an environment, with what it did to the cost of
      a run. Costs are at the latest prices.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_code_changes_has_a_unique_key
          arguments:
            columns: [node_id, env, invocation_id]
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - name: changed_at
        description: When the first successful build of the new code started, in UTC.
      - name: invocation_id
        description: That build's invocation.
      - name: git_sha
        description: That build's commit.
      - name: pull_request
        description: The number of the first pull request whose CI built the new code, or null.
      - name: pull_request_url
        description: A link to that pull request, if its CI ran on GitHub Actions or GitLab CI.
      - name: previous_code_hash
        description: The hash of the code that it replaced.
      - {name: code_hash, description: '{{ doc("cost_attribution_code_hash") }}'}
      - name: compares_full_refreshes
        description: Whether the runs that are compared are all full refreshes. If not, none is.
      - name: runs_before
        description: How many runs of the old code are compared.
      - name: runs_after
        description: How many runs of the new code are compared.
      - name: cost_per_run_before
        description: The median cost of those runs of the old code.
      - name: cost_per_run_after
        description: The median cost of those runs of the new code.
      - name: change_per_run
        description: The median of the differences between every new run and every old one.
      - name: change_low
        description: The lower end of its 95% interval.
      - name: change_high
        description: The upper end of its 95% interval.
      - name: runs_per_month
        description: The node's runs of that kind in 30 days, at the rate of the last four weeks.
      - name: monthly_effect
        description: The change per run times the runs per month.
      - name: verdict
        description: >-
          `cheaper`, `more_expensive`, `no_clear_change` or `too_few_runs`.
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
