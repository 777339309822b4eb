models:
  - name: cost_attribution__ledger
    description: >-
      One row per query or remainder, service and hour. For each resource, service and hour the rows
      sum to the billed quantity exactly.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_ledger_has_a_unique_key
          arguments:
            columns: [usage_hour, resource_id, service, sku, unit, category, query_id, node_id]
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: usage_hour, description: '{{ doc("cost_attribution_usage_hour") }}'}
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - {name: service, description: '{{ doc("cost_attribution_service") }}'}
      - {name: sku, description: '{{ doc("cost_attribution_sku") }}'}
      - {name: category, description: '{{ doc("cost_attribution_category") }}'}
      - {name: query_id, description: '{{ doc("cost_attribution_query_id") }}'}
      - {name: invocation_id, description: '{{ doc("cost_attribution_invocation_id") }}'}
      - {name: tool, description: '{{ doc("cost_attribution_tool") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: owner_source, description: '{{ doc("cost_attribution_owner_source") }}'}
      - {name: allocated_by, description: '{{ doc("cost_attribution_allocated_by") }}'}
      - {name: includes_idle, description: '{{ doc("cost_attribution_includes_idle") }}'}
      - {name: is_provisional, description: '{{ doc("cost_attribution_is_provisional") }}'}
      - {name: unit, description: '{{ doc("cost_attribution_unit") }}'}
      - {name: quantity, description: '{{ doc("cost_attribution_quantity") }}'}
      - {name: unit_price, description: '{{ doc("cost_attribution_unit_price") }}'}
      - {name: cost, description: '{{ doc("cost_attribution_cost") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - name: price_source
        description: >-
          Where the price came from: `setting`, `discount`, `list`, or `carried_over` from an
          earlier day of the list. There is none when this is `unknown` or `other_currency`.

  - name: cost_attribution__queries
    description: One row per query, also one that cost nothing or has not been billed yet.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_queries_has_a_unique_key
          arguments:
            columns: [usage_date, query_id, resource_name]
    columns:
      - {name: query_id, description: '{{ doc("cost_attribution_query_id") }}'}
      - {name: started_at, description: '{{ doc("cost_attribution_started_at") }}'}
      - {name: ended_at, description: '{{ doc("cost_attribution_ended_at") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - {name: category, description: '{{ doc("cost_attribution_category") }}'}
      - {name: tool, description: '{{ doc("cost_attribution_tool") }}'}
      - {name: asset_id, description: '{{ doc("cost_attribution_asset_id") }}'}
      - {name: pattern_id, description: '{{ doc("cost_attribution_pattern_id") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: materialization, description: '{{ doc("cost_attribution_materialization") }}'}
      - {name: invocation_id, description: '{{ doc("cost_attribution_invocation_id") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: owner_source, description: '{{ doc("cost_attribution_owner_source") }}'}
      - {name: user_name, description: '{{ doc("cost_attribution_user_name") }}'}
      - {name: role_name, description: '{{ doc("cost_attribution_role_name") }}'}
      - {name: status, description: '{{ doc("cost_attribution_status") }}'}
      - {name: error_code, description: '{{ doc("cost_attribution_error_code") }}'}
      - {name: queued_seconds, description: '{{ doc("cost_attribution_queued_seconds") }}'}
      - {name: execution_seconds, description: '{{ doc("cost_attribution_execution_seconds") }}'}
      - {name: unit, description: '{{ doc("cost_attribution_unit") }}'}
      - {name: quantity, description: '{{ doc("cost_attribution_quantity") }}'}
      - {name: cost, description: '{{ doc("cost_attribution_cost") }}'}
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - name: usage_date
        description: The UTC day on which the query started. Filter on it to read less.
      - {name: is_provisional, description: '{{ doc("cost_attribution_is_provisional") }}'}
      - {name: bytes_scanned, description: '{{ doc("cost_attribution_bytes_scanned") }}'}
      - {name: bytes_spilled, description: '{{ doc("cost_attribution_bytes_spilled") }}'}

  - name: cost_attribution__daily_costs
    description: >-
      One row per day, node, service and owner, idle and unattributed cost included. Start here.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_daily_costs_has_a_unique_key
          arguments:
            columns: [usage_date, category, tool, node_id, node_name, materialization, team, cost_center, project_name, env, parent_id, cost_type, service, is_provisional]
            with_tag_columns: true
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: category, description: '{{ doc("cost_attribution_category") }}'}
      - {name: tool, description: '{{ doc("cost_attribution_tool") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: materialization, description: '{{ doc("cost_attribution_materialization") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: query_count, description: '{{ doc("cost_attribution_query_count") }}'}
      - {name: queued_seconds, description: '{{ doc("cost_attribution_queued_seconds") }}'}
      - {name: execution_seconds, description: '{{ doc("cost_attribution_execution_seconds") }}'}
      - {name: unit, description: '{{ doc("cost_attribution_unit") }}'}
      - {name: cost, description: '{{ doc("cost_attribution_cost") }}'}
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - name: quantity
        description: The usage in `unit`. Both are null where the row mixes units.
      - {name: is_provisional, description: '{{ doc("cost_attribution_is_provisional") }}'}
      - {name: parent_id, description: '{{ doc("cost_attribution_parent_id") }}'}
      - {name: cost_type, description: '{{ doc("cost_attribution_cost_type") }}'}
      - name: service
        description: >-
          `compute` for all that queries share, or else the direct service.

  - name: cost_attribution__nodes
    description: >-
      One row per dbt node, also one that has since been deleted, with the owner that the project
      gives it.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_nodes_has_a_unique_key
          arguments:
            columns: [node_id]
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: resource_type, description: '{{ doc("cost_attribution_resource_type") }}'}
      - {name: package_name, description: '{{ doc("cost_attribution_package_name") }}'}
      - {name: path, description: '{{ doc("cost_attribution_path") }}'}
      - {name: materialization, description: '{{ doc("cost_attribution_materialization") }}'}
      - {name: parent_id, description: '{{ doc("cost_attribution_parent_id") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: group_name, description: '{{ doc("cost_attribution_group_name") }}'}
      - {name: dbt_tags, description: '{{ doc("cost_attribution_dbt_tags") }}'}
      - {name: relation_name, description: '{{ doc("cost_attribution_relation_name") }}'}
      - {name: relation_url, description: '{{ doc("cost_attribution_relation_url") }}'}
      - {name: relation_url_problem, description: '{{ doc("cost_attribution_relation_url_problem") }}'}
      - {name: is_current, description: '{{ doc("cost_attribution_is_current") }}'}
      - name: parents
        description: The ids of the nodes that it depends on, separated by commas.
      - name: exposures
        description: The ids of the exposures downstream of it, separated by commas.
      - {name: last_read_at, description: '{{ doc("cost_attribution_last_read_at") }}'}
      - name: reads_last_30_days
        description: >-
          The consumers' reads of it, or of a view above it. It is null where reads cannot be seen.

  - name: cost_attribution__coverage
    description: >-
      One row per day: how much of the cost has a team.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_coverage_has_a_unique_key
          arguments:
            columns: [usage_date]
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - name: owned_cost
        description: Cost that has a team.
      - name: unowned_cost
        description: Cost that has none, idle and unattributed cost included.
      - name: idle_cost
        description: The idle part of `unowned_cost`.
      - name: node_tag_cost
        description: Cost whose team the node's own tags named.
      - name: current_node_cost
        description: Cost whose team is the one that the node has in the project today.
      - name: parent_node_cost
        description: Cost of tests that took their parent's team.
      - name: run_tag_cost
        description: Cost whose team the profile or the environment named.
      - name: query_tag_cost
        description: Cost of other tools' queries whose tags named a team.
      - name: exposure_cost
        description: Cost of assets whose team an exposure gave.
      - name: rule_cost
        description: Cost whose team a rule gave.
      - name: owned_share
        description: Owned cost as a share of all cost, from 0 to 1.
      - name: default_team_cost
        description: Cost whose team is `cost_attribution_default_team`.

  - name: cost_attribution__exposure_costs
    description: >-
      One row per exposure, with what a month of its upstream nodes costs, at the pace of the last
      four settled weeks.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_exposure_costs_has_a_unique_key
          arguments:
            columns: [exposure_id]
    columns:
      - name: exposure_id
        description: The exposure's id.
      - name: exposure_name
        description: The exposure's name.
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - name: asset_id
        description: The asset that its URL or `meta` names, or the first of several.
      - name: upstream_nodes
        description: How many nodes are upstream of it.
      - name: monthly_cost
        description: >-
          Their builds, tests, storage and upkeep. Exposures share nodes, so these do not add up.
      - name: exclusive_monthly_cost
        description: The part for the nodes that feed nothing else.
      - name: monthly_query_cost
        description: What the queries of its assets cost. It is null if no query has ever named one of them.
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}

  - name: cost_attribution__patterns
    description: >-
      One row per day, resource, team, tool, asset and pattern of the queries outside dbt. Each day's
      rows sum to its `other_query` rows in `daily_costs`.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_patterns_has_a_unique_key
          arguments:
            columns: [usage_date, resource_name, team, tool, asset_id, pattern_id]
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: tool, description: '{{ doc("cost_attribution_tool") }}'}
      - {name: asset_id, description: '{{ doc("cost_attribution_asset_id") }}'}
      - name: asset_name
        description: The label or name of the exposure that names the asset.
      - name: exposure_id
        description: That exposure's id.
      - {name: pattern_id, description: '{{ doc("cost_attribution_pattern_id") }}'}
      - name: is_rest
        description: Whether the row holds the small patterns, and the queries that have none.
      - name: query_count
        description: How many of the queries started on that day.
      - {name: cost, description: '{{ doc("cost_attribution_cost") }}'}
      - name: example_query_id
        description: The id of one of the queries, to look up in the warehouse's history.
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: is_provisional, description: '{{ doc("cost_attribution_is_provisional") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
