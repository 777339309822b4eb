models:
  - name: cost_attribution__archive_days
    description: >-
      One row per day, whose revision rises whenever the statements that ran on it may have changed.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: revision, description: '{{ doc("cost_attribution_revision") }}'}
      - name: row_count
        description: The source's rows that ran during the day, when it was last revised.
      - name: checksum
        description: A sum that changes when the source rewrites one of those rows.
      - name: earliest_started_at
        description: Midnight, or the start of an earlier statement that ran into the day.
      - name: latest_ended_at
        description: The next midnight, or the end of a statement that ran past it.
      - name: settles_at
        description: When every feed is due for the day.
      - name: checked_at
        description: The clock of the run that last revised the day.
      - name: start_date
        description: The first day that that run was set to read.
      - name: reading
        description: The tables and tag keys that that run read, as a JSON list.
      - name: archive_format
        description: The version of the archive's format.
      - name: is_read
        description: Whether the day's statements have been archived since it was last revised.
      - name: first_started_at
        description: The earliest start of a statement that has been seen for the day.
      - name: account
        description: The account whose history this is.

  - name: cost_attribution__archive_queries
    description: >-
      One row per statement, with its tags parsed. It holds no SQL text, and outlives the
      warehouse's retention.
    columns:
      - {name: query_id, description: '{{ doc("cost_attribution_query_id") }}'}
      - {name: query_scope, description: '{{ doc("cost_attribution_query_scope") }}'}
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - {name: started_at, description: '{{ doc("cost_attribution_started_at") }}'}
      - {name: ended_at, description: '{{ doc("cost_attribution_ended_at") }}'}
      - {name: queued_ms, description: '{{ doc("cost_attribution_queued_ms") }}'}
      - {name: execution_ms, description: '{{ doc("cost_attribution_execution_ms") }}'}
      - {name: status, description: '{{ doc("cost_attribution_status") }}'}
      - {name: error_code, description: '{{ doc("cost_attribution_error_code") }}'}
      - {name: statement_type, description: '{{ doc("cost_attribution_statement_type") }}'}
      - {name: rows_written, description: '{{ doc("cost_attribution_rows_written") }}'}
      - {name: user_name, description: '{{ doc("cost_attribution_user_name") }}'}
      - {name: role_name, description: '{{ doc("cost_attribution_role_name") }}'}
      - {name: tool, description: '{{ doc("cost_attribution_tool") }}'}
      - {name: asset_id, description: '{{ doc("cost_attribution_asset_id") }}'}
      - {name: pattern_id, description: '{{ doc("cost_attribution_pattern_id") }}'}
      - {name: node_relation, description: '{{ doc("cost_attribution_node_relation") }}'}
      - {name: target_relation, description: '{{ doc("cost_attribution_target_relation") }}'}
      - {name: read_relations, description: '{{ doc("cost_attribution_read_relations") }}'}
      - {name: occupies_resource, description: '{{ doc("cost_attribution_occupies_resource") }}'}
      - {name: compute_work, description: '{{ doc("cost_attribution_compute_work") }}'}
      - {name: services_work, description: '{{ doc("cost_attribution_services_work") }}'}
      - {name: acceleration_work, description: '{{ doc("cost_attribution_acceleration_work") }}'}
      - {name: metered_basis, description: '{{ doc("cost_attribution_metered_basis") }}'}
      - {name: metered_sku, description: '{{ doc("cost_attribution_metered_sku") }}'}
      - {name: metered_unit, description: '{{ doc("cost_attribution_metered_unit") }}'}
      - {name: metered_nanos, description: '{{ doc("cost_attribution_metered_nanos") }}'}
      - {name: invocation_id, description: '{{ doc("cost_attribution_invocation_id") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_hash, description: '{{ doc("cost_attribution_node_hash") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: parent_id, description: '{{ doc("cost_attribution_parent_id") }}'}
      - {name: parent_hash, description: '{{ doc("cost_attribution_parent_hash") }}'}
      - {name: materialization, description: '{{ doc("cost_attribution_materialization") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: team_level, description: '{{ doc("cost_attribution_team_level") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: cost_center_level, description: '{{ doc("cost_attribution_cost_center_level") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: project_name_level, description: '{{ doc("cost_attribution_project_name_level") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: env_level, description: '{{ doc("cost_attribution_env_level") }}'}
      - {name: tags, description: '{{ doc("cost_attribution_tags") }}'}
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}
      - name: usage_date
        description: The UTC day on which the statement started.
      - name: workspace_id
        description: The Databricks workspace.
      - name: warehouse_size
        description: The size of the warehouse when the statement ran, in the vendor's words.
      - name: warehouse_type
        description: On Snowflake, such as `standard`, `adaptive` or `interactive`.
      - name: command
        description: The dbt command, such as `build`.
      - name: selector
        description: The command's selection, where its command line is unambiguous.
      - name: job
        description: The orchestrator's job.
      - name: triggered_by
        description: What started the job.
      - name: git_sha
        description: The commit that ran.
      - name: run_url
        description: The orchestrator's page for the run.
      - name: pull_request
        description: The number of the pull request that CI was building.
      - name: code_hash
        description: A hash of the node's own file.
      - name: is_full_refresh
        description: Whether the node was asked for a full refresh.
      - name: revision
        description: When the row was written, in milliseconds since 1970 UTC.
      - {name: bytes_scanned, description: '{{ doc("cost_attribution_bytes_scanned") }}'}
      - {name: bytes_spilled, description: '{{ doc("cost_attribution_bytes_spilled") }}'}

  - name: cost_attribution__archive_charges
    description: >-
      One row per resource, service, SKU and billed hour. It outlives the warehouse's retention.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: charge_key, description: '{{ doc("cost_attribution_charge_key") }}'}
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - {name: service, description: '{{ doc("cost_attribution_service") }}'}
      - {name: sku, description: '{{ doc("cost_attribution_sku") }}'}
      - {name: unit, description: '{{ doc("cost_attribution_unit") }}'}
      - {name: usage_hour, description: '{{ doc("cost_attribution_usage_hour") }}'}
      - {name: quantity_nanos, description: '{{ doc("cost_attribution_quantity_nanos") }}'}
      - {name: busy_nanos, description: '{{ doc("cost_attribution_busy_nanos") }}'}
      - {name: running_ms, description: '{{ doc("cost_attribution_running_ms") }}'}
      - {name: capacity_work, description: '{{ doc("cost_attribution_capacity_work") }}'}
      - {name: has_unseen_queries, description: '{{ doc("cost_attribution_has_unseen_queries") }}'}
      - {name: list_price, description: '{{ doc("cost_attribution_list_price") }}'}
      - {name: list_currency, description: '{{ doc("cost_attribution_list_currency") }}'}
      - {name: node_relation, description: '{{ doc("cost_attribution_node_relation") }}'}
      - {name: revision, description: '{{ doc("cost_attribution_revision") }}'}
      - name: user_name
        description: Who ran a job, notebook or pipeline that is billed by itself.
      - name: workspace_id
        description: The Databricks workspace.
      - name: resource_tags
        description: The listed tags of the pipeline, as JSON. They count where the bill has none.
      - name: autoscaled_nanos
        description: The part of a quantity of slots that is autoscaling, and not baseline.
      - name: offset_ms
        description: How long after `usage_hour` the metered hour begins, in a zone with a half hour.
      - name: is_approximate
        description: Whether storage is from Snowflake's STORAGE_USAGE, and not as it is billed.
      - name: is_price_carried
        description: Whether the list price is that of an earlier day.
      - name: superseded_nanos
        description: The quantity that the row had before the source restated it.
      - name: superseded_at
        description: When the source restated or withdrew the row. It is null for a row in force.
      - {name: tags, description: '{{ doc("cost_attribution_vendor_tags") }}'}

  - name: cost_attribution__archive_nodes
    description: One row per node that the project has had since the package was installed.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: resource_type, description: '{{ doc("cost_attribution_resource_type") }}'}
      - {name: package_name, description: '{{ doc("cost_attribution_package_name") }}'}
      - {name: path, description: '{{ doc("cost_attribution_path") }}'}
      - {name: materialization, description: '{{ doc("cost_attribution_materialization") }}'}
      - {name: parent_id, description: '{{ doc("cost_attribution_parent_id") }}'}
      - {name: group_name, description: '{{ doc("cost_attribution_group_name") }}'}
      - name: other_teams_cost_center
        description: The cost center that a folder above the node gives with another team, which the node is not billed to.
      - {name: dbt_tags, description: '{{ doc("cost_attribution_dbt_tags") }}'}
      - {name: relation_name, description: '{{ doc("cost_attribution_relation_name") }}'}
      - {name: relation_url, description: '{{ doc("cost_attribution_relation_url") }}'}
      - {name: relation_url_problem, description: '{{ doc("cost_attribution_relation_url_problem") }}'}
      - {name: is_current, description: '{{ doc("cost_attribution_is_current") }}'}
      - name: label
        description: An exposure's label.
      - name: owner_hash
        description: A hash of the name of an exposure's owner, which may be a team's name.
      - name: asset_references
        description: Hashes of the ids by which an exposure's URL or `meta` names assets, with commas between.
      - name: incremental_strategy
        description: An incremental model's strategy, or `default` if it sets none.
      - name: root_project
        description: The project whose graph held the node.
      - name: depends_on
        description: The ids of the nodes that it reads, separated by commas.
      - name: relation_key
        description: Its database, schema and name, unquoted and in lower case.
      - name: own_tags
        description: The tags that the node sets itself, as JSON.
      - name: inherited_tags
        description: For a test, its parent's tags, or those on which the nodes that it reads agree.
      - name: superseded_tags
        description: >-
          A line for each earlier value of `own_tags`, with the day on which it was replaced.
      - name: tags_when_deleted
        description: The tags that the node had when it was last deleted.
      - name: returned_at
        description: When a deleted node last came back.
      - name: moved_at
        description: When its relation last changed, if it has.
      - name: seen_at
        description: When a run last had the node.

  - name: cost_attribution__archive_relations
    description: One row per node and relation that it has had since the package was installed.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: relation_name, description: '{{ doc("cost_attribution_relation_name") }}'}
      - name: relation_key
        description: Its database, schema and name, unquoted and in lower case.
      - name: first_seen_at
        description: The first run on record in which the node had the relation.
      - name: last_seen_at
        description: The last such run.

  - name: cost_attribution__archive_items
    description: >-
      One row per table, task, pipe or query to which the warehouse itemizes a direct charge, and
      hour.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: usage_hour, description: '{{ doc("cost_attribution_usage_hour") }}'}
      - {name: service, description: '{{ doc("cost_attribution_service") }}'}
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}
      - {name: item_name, description: '{{ doc("cost_attribution_item_name") }}'}
      - {name: node_relation, description: '{{ doc("cost_attribution_node_relation") }}'}
      - {name: query_id, description: '{{ doc("cost_attribution_query_id") }}'}
      - {name: quantity_nanos, description: '{{ doc("cost_attribution_quantity_nanos") }}'}
      - {name: revision, description: '{{ doc("cost_attribution_revision") }}'}
      - name: is_weight
        description: >-
          Whether the quantity gives only the item's proportion of the day's charge, as a table's
          bytes do.
      - {name: tags, description: '{{ doc("cost_attribution_vendor_tags") }}'}
      - name: superseded_nanos
        description: The quantity that the row had before the source last restated or renamed it.
      - name: item_key
        description: A hash of the hour, the service, the resource and the item.

  - name: cost_attribution__archive_reads
    description: One row per relation, day, and user and role that read it.
    columns:
      - name: reader_key
        description: A hash of the user and the role. Rows of formats 1 and 2 have none of the three.
      - {name: user_name, description: The user who read it.}
      - {name: role_name, description: The role with which it was read.}
      - name: day_query_count
        description: The queries of all readers of that relation and day, when the row was written.
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: relation_key, description: '{{ doc("cost_attribution_relation_key") }}'}
      - {name: last_read_at, description: '{{ doc("cost_attribution_last_read_at") }}'}
      - {name: revision, description: '{{ doc("cost_attribution_revision") }}'}
      - name: query_count
        description: The queries that read it, this project's own among them.
      - name: consumer_reads
        description: The queries that read it, other than this project's own builds and tests.
      - name: direct_reads
        description: Those of them that named it, and not only a view above it.
      - name: tools
        description: The consumers' tools, each after a comma.
      - name: read_slots
        description: >-
          The ten-minute periods of the day in which consumers read it, each after a comma.
      - name: reading_models
        description: This project's nodes that read it, each after a comma. A test counts as its model.

  - name: cost_attribution__archive_advice
    description: One row per piece of advice that was ever listed, as it was first listed.
    columns:
      - {name: action_key, description: A hash of the method and of what the advice is about.}
      - {name: kind, description: The kind of saving.}
      - {name: method, description: The way in which it was found.}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: job, description: The job whose schedule would change.}
      - {name: resource_name, description: The resource that it named.}
      - {name: asset_id, description: The dashboard that it named.}
      - {name: pattern_id, description: The pattern that it named.}
      - {name: team, description: The team that it named.}
      - {name: member_ids, description: 'The nodes, assets, patterns, workloads or resource whose cost it would change, with commas between.'}
      - {name: predicted_saving, description: The saving a month.}
      - {name: bill_share, description: What leaves the bill for each unit of the members' attributed cost.}
      - {name: is_upper_bound, description: Whether the saving was only an upper bound.}
      - {name: includes_other_teams, description: Whether it can have another team's cost in it.}
      - {name: since_ms, description: When a regression or a timer began.}
      - {name: suspend_minutes, description: An idle warehouse's auto-suspend.}
      - {name: first_listed_on, description: The day of the first run that listed it.}
      - {name: delisted_on, description: The day of the first run since which it has not been listed.}
      - {name: acted_on, description: The day from which history shows that it was followed.}

  - name: cost_attribution__archive_alerts
    description: One row per alert that has ever held.
    columns:
      - {name: alert_key, description: A hash of what the alert is about.}
      - {name: kind, description: '`anomaly`, `budget` or `overdue_job`.'}
      - {name: first_known_at, description: The clock of the first run that knew of it.}

  - name: cost_attribution__archive_closed_usage
    description: >-
      The priced daily rows with which each month was closed or restated, and a row for each later
      change in the source.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: closing_id, description: '{{ doc("cost_attribution_closing_id") }}'}
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - {name: item_name, description: '{{ doc("cost_attribution_item_name") }}'}
      - {name: service, description: '{{ doc("cost_attribution_service") }}'}
      - {name: sku, description: '{{ doc("cost_attribution_sku") }}'}
      - {name: unit, description: '{{ doc("cost_attribution_unit") }}'}
      - {name: quantity_nanos, description: '{{ doc("cost_attribution_quantity_nanos") }}'}
      - {name: unit_price, description: '{{ doc("cost_attribution_unit_price") }}'}
      - {name: list_price, description: '{{ doc("cost_attribution_list_price") }}'}
      - {name: category, description: '{{ doc("cost_attribution_category") }}'}
      - {name: cost_type, description: '{{ doc("cost_attribution_cost_type") }}'}
      - {name: tool, description: '{{ doc("cost_attribution_tool") }}'}
      - {name: asset_id, description: '{{ doc("cost_attribution_asset_id") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: project_name, description: '{{ doc("cost_attribution_project_name") }}'}
      - {name: env, description: '{{ doc("cost_attribution_env") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: revision, description: '{{ doc("cost_attribution_revision") }}'}
      - name: tags
        description: The values of the tag columns, as JSON.
      - name: remainder
        description: >-
          `idle` or `unattributed`, where no query explains the usage.
      - name: owner_first_date
        description: The first day for which the rules of that time gave its workload this owner.
      - name: owner_last_date
        description: The last such day.
      - name: is_correction
        description: Whether the row is a change in the source since the month was stored.
      - name: listed_tags
        description: The tags that told its workload apart, as JSON.
      - name: row_key
        description: A hash of all that tells the row from others.

  - name: cost_attribution__archive_closed_lines
    description: One row per line of a closed statement.
    columns:
      - {name: statement_month, description: '{{ doc("cost_attribution_statement_month") }}'}
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}
      - {name: line_type, description: '{{ doc("cost_attribution_line_type") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - {name: charge_type, description: '{{ doc("cost_attribution_charge_type") }}'}
      - {name: entry_name, description: '{{ doc("cost_attribution_entry_name") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - {name: days_covered, description: '{{ doc("cost_attribution_days_covered") }}'}
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: closing_id, description: '{{ doc("cost_attribution_closing_id") }}'}
      - {name: reason, description: '{{ doc("cost_attribution_adjustment_reason") }}'}
      - name: direct_cents
        description: The line's own usage, in cents.
      - name: shared_cents
        description: Its share of idle cost, in cents.
      - name: total_cents
        description: The whole line, in cents.
      - name: line_key
        description: A hash of all that tells the line from others.

  - name: cost_attribution__archive_closed_settings
    description: >-
      One row per setting with which months were closed or restated, and per invoice entry that a
      closed statement has billed.
    columns:
      - {name: closing_id, description: '{{ doc("cost_attribution_closing_id") }}'}
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - name: setting
        description: >-
          `tag_key`, `idle_policy`, `invoice_share`, `weight`, `invoice_entry`, `billed_entry`,
          `restate` or `accept`.
      - name: usage_month
        description: The month of an entry, a restatement or an acceptance.
      - name: name
        description: >-
          The tag's key, the policy's pattern of resources, the weight's team, the entry's name, or
          the restatement's reason.
      - name: priority
        description: The order in which idle policies are tried.
      - name: cents
        description: An entry's amount.
      - name: invoice_number
        description: An entry's number.
      - name: policy
        description: >-
          `proportional`, `even`, `central`, or a key that it shares with its `weight` rows.
      - name: weight
        description: A team's part of the policy's weights.
      - name: statement_month
        description: The statement that billed an entry.
      - name: given_name
        description: The name that the settings last gave a billed entry.
      - name: row_key
        description: A hash of all that tells the row from others.

  - name: cost_attribution__archive_closings
    description: One row each time that a month was closed, restated or reopened.
    columns:
      - {name: closing_id, description: '{{ doc("cost_attribution_closing_id") }}'}
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}
      - {name: closed_at, description: '{{ doc("cost_attribution_closed_at") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - name: event
        description: >-
          `closed`, `restated` or `reopened`. Rows of format 2 that say `adjusted` are not read.
      - name: reason
        description: Why the month was restated or reopened.
      - name: ledger_cents
        description: The month's usage at that time, in cents.
      - name: is_unmeasured
        description: Whether it had queries whose usage was not known.
      - {name: days_covered, description: '{{ doc("cost_attribution_days_covered") }}'}
      - name: query_count
        description: Its archived queries. Fewer than that later mean that the archive has lost rows.
      - name: charge_count
        description: The same for its charges and items.
