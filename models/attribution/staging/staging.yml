# Every entry needs a column, or a project that enforces contracts on all models cannot parse.
# Each warehouse's day_counts, queries, charges, items and reads have the columns that are described
# for DuckDB's.
models:
  - name: stg_cost_attribution__duckdb_charges
    description: The `charges` shape, from DuckDB's table of charges.
    columns: &charges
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
      - name: is_price_carried
        description: Whether the list price is that of an earlier day.
      - {name: tags, description: '{{ doc("cost_attribution_vendor_tags") }}'}

  - name: stg_cost_attribution__duckdb_day_counts
    description: The `day_counts` shape, from DuckDB's table of queries.
    columns: &day_counts
      - name: first_started_ms
        description: The earliest start in the group, in milliseconds since 1970 UTC.
      - name: last_ended_ms
        description: The latest end in the group.
      - name: row_count
        description: The rows of the source in the group.
      - name: checksum
        description: A sum that changes when the source rewrites one of those rows.

  - name: stg_cost_attribution__duckdb_items
    description: >-
      No rows: on DuckDB a charge names its own table.
    columns: &items
      - {name: usage_hour, description: '{{ doc("cost_attribution_usage_hour") }}'}
      - {name: service, description: '{{ doc("cost_attribution_service") }}'}
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}
      - {name: item_name, description: '{{ doc("cost_attribution_item_name") }}'}
      - {name: node_relation, description: '{{ doc("cost_attribution_node_relation") }}'}
      - {name: query_id, description: '{{ doc("cost_attribution_query_id") }}'}
      - {name: quantity_nanos, description: '{{ doc("cost_attribution_quantity_nanos") }}'}
      - {name: tags, description: '{{ doc("cost_attribution_vendor_tags") }}'}
      - name: is_weight
        description: Whether the quantity gives only the item's proportion of the day's charge.

  - name: stg_cost_attribution__duckdb_queries
    description: The `queries` shape, from DuckDB's table of queries.
    columns: &queries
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
      - name: sender
        description: The id of the asset that sent it, which starts with its tool, or else only the tool.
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
      - name: payload
        description: The query's dbt tags as JSON, from its best channel. It may be unreadable.
      - name: native_tags
        description: The warehouse's own tags or labels on the query, as JSON.
      - {name: bytes_scanned, description: '{{ doc("cost_attribution_bytes_scanned") }}'}
      - {name: bytes_spilled, description: '{{ doc("cost_attribution_bytes_spilled") }}'}

  - name: stg_cost_attribution__duckdb_reads
    description: >-
      One row per query and relation that it read, on the days whose reads are not archived yet.
    columns: &reads
      - {name: query_scope, description: '{{ doc("cost_attribution_query_scope") }}'}
      - {name: query_id, description: '{{ doc("cost_attribution_query_id") }}'}
      - {name: relation_key, description: '{{ doc("cost_attribution_relation_key") }}'}
      - {name: revision, description: '{{ doc("cost_attribution_revision") }}'}
      - name: read_at
        description: When the query started, in UTC.
      - name: is_direct
        description: Whether the query named the relation, and not only a view above it.
      - name: tool
        description: What read it, where there is no query.

  - name: stg_cost_attribution__bigquery_charges
    description: >-
      The `charges` shape: commitments, the baseline beyond them and autoscaling, for each
      administration project and edition.
    columns: *charges

  - name: stg_cost_attribution__bigquery_day_counts
    description: The `day_counts` shape, from BigQuery's views of jobs.
    columns: *day_counts

  - name: stg_cost_attribution__bigquery_items
    description: One row per table, day and kind of storage, in GiB-months.
    columns: *items

  - name: stg_cost_attribution__bigquery_jobs
    description: >-
      The jobs of every project that is read, once each. A script that is still running is among
      them, because it names its children.
    columns:
      - {name: job_id, description: BigQuery's id of the job.}

  - name: stg_cost_attribution__bigquery_queries
    description: The `queries` shape, with a script counted through its children.
    columns: *queries

  - name: stg_cost_attribution__bigquery_reads
    description: >-
      One row per job and table that it read, on the days whose reads are not archived yet.
    columns: *reads

  - name: stg_cost_attribution__bigquery_slot_minutes
    description: >-
      The slots that were paid for in each minute, with a row for each reservation and each
      commitment. It has no slots unless every view of the bill can be read.
    columns:
      - {name: minute_number, description: Minutes since 1970 UTC.}

  - name: stg_cost_attribution__databricks_charges
    description: >-
      The `charges` shape: the DBUs of SQL warehouses and of the pipelines that refresh tables, net
      of corrections.
    columns: *charges

  - name: stg_cost_attribution__databricks_day_counts
    description: The `day_counts` shape, from system.query.history.
    columns: *day_counts

  - name: stg_cost_attribution__databricks_items
    description: One row per operation of predictive optimization.
    columns: *items

  - name: stg_cost_attribution__databricks_queries
    description: >-
      The `queries` shape, for queries on SQL warehouses. The payload is put together from query
      tags, and from the comment where the text is readable.
    columns: *queries

  - name: stg_cost_attribution__databricks_accesses
    description: One row per record of lineage around the days that changed.
    columns: &accesses
      - {name: read_relation, description: The relation that was read.}
      - {name: written_relation, description: The relation that was written.}

  - name: stg_cost_attribution__databricks_reads
    description: One row per record of lineage, on the days whose reads are not archived yet.
    columns: *reads

  - name: stg_cost_attribution__databricks_running_hours
    description: How long each SQL warehouse of this region ran in each hour, from its events.
    columns:
      - {name: warehouse_id, description: The SQL warehouse's id.}

  - name: stg_cost_attribution__databricks_usage
    description: One row per billing record, with the resource and the service that it is for.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: stg_cost_attribution__databricks_warehouse_names
    description: Each name that a SQL warehouse has had, and when.
    columns:
      - {name: warehouse_id, description: The SQL warehouse's id.}

  - name: stg_cost_attribution__snowflake_charges
    description: >-
      The `charges` shape: compute, cloud services after the daily adjustment, and query
      acceleration.
    columns: *charges

  - name: stg_cost_attribution__snowflake_day_counts
    description: The `day_counts` shape, from each of Snowflake's per-query views.
    columns: *day_counts

  - name: stg_cost_attribution__snowflake_direct_charges
    description: One row per hour of each service that runs on no warehouse, and per day of storage.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: stg_cost_attribution__snowflake_items
    description: >-
      One row per table, task, pipe or query and hour of a serverless service, and per table and day
      of storage.
    columns: *items

  - name: stg_cost_attribution__snowflake_object_tags
    description: One row per database, schema, table, task or pipe that has a listed tag.
    columns:
      - {name: object_key, description: Its full name in lower case.}

  - name: stg_cost_attribution__snowflake_queries
    description: The `queries` shape, from QUERY_HISTORY and the views that measure its queries.
    columns: *queries

  - name: stg_cost_attribution__snowflake_rates
    description: The rate sheet's price for each day and SKU, carried over the days that it skips.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: stg_cost_attribution__snowflake_accesses
    description: One row per query and relation that it read or wrote, on the days that changed.
    columns: *accesses

  - name: stg_cost_attribution__snowflake_reads
    description: >-
      One row per query and relation that it read, on the days whose reads are not archived yet.
    columns: *reads

  - name: stg_cost_attribution__parsed_queries
    description: >-
      The target warehouse's queries, with the JSON of their comments and tags parsed into objects.
    columns:
      - {name: query_id, description: The warehouse's id of the query.}

  - name: stg_cost_attribution__tagged_queries
    description: >-
      The queries, with their custom tags, and each key of the hierarchy as the node, the run and
      the defaults give it.
    columns:
      - {name: query_id, description: The warehouse's id of the query.}

  - name: stg_cost_attribution__snowflake_history
    description: >-
      One row per finished query that ran on a day that the archive has yet to read, with what the
      other views measure of it.
    columns:
      - {name: query_id, description: The warehouse's id of the query.}

  - name: stg_cost_attribution__snowflake_warehouse_charges
    description: One row per warehouse, service and metered hour, in UTC.
    columns:
      - {name: warehouse_id, description: The warehouse's id.}

  - name: stg_cost_attribution__databricks_history
    description: >-
      One row per query that a SQL warehouse ran on a day that the archive has yet to read, with its
      text left behind.
    columns:
      - {name: statement_id, description: The warehouse's id of the query.}

  - name: stg_cost_attribution__databricks_tag_channels
    description: >-
      One row per query, with what its comment, its packed tags and its plain tags each say, in the
      keys of the payload.
    columns:
      - {name: statement_id, description: The warehouse's id of the query.}

  - name: stg_cost_attribution__bigquery_finished_jobs
    description: One row per finished job, with its own and its script's comment and labels parsed.
    columns:
      - {name: job_id, description: The job's id.}

  - name: stg_cost_attribution__databricks_pipelines
    description: Each name and set of listed tags that a pipeline has had, and when.
    columns:
      - {name: pipeline_id, description: The pipeline's id.}

  - name: stg_cost_attribution__snowflake_table_sizes
    description: One row per name of a table, with its bytes in Snowflake's own storage today.
    columns:
      - {name: relation_key, description: '{{ doc("cost_attribution_relation_key") }}'}
