# Copy this folder into the root of your dbt project, and deploy it from here.
bundle:
  name: cost_attribution
  # The first version that knows a dashboard's dataset_catalog.
  databricks_cli_version: ">= 0.281.0"

variables:
  catalog:
    description: The catalog that your dbt project builds in.
  schema:
    description: The schema of its production target.
  warehouse_id:
    description: The SQL warehouse that runs the job and the dashboard.
  marts_schema:
    description: The schema of the marts, if your project names it otherwise.
    default: ${var.schema}_cost_attribution

sync:
  paths: [..]

resources:
  dashboards:
    cost_attribution:
      display_name: dbt cost attribution
      file_path: cost_attribution.lvdash.json
      warehouse_id: ${var.warehouse_id}
      dataset_catalog: ${var.catalog}
      dataset_schema: ${var.marts_schema}
      embed_credentials: false

  jobs:
    cost_attribution:
      name: dbt cost attribution
      max_concurrent_runs: 1
      schedule:
        quartz_cron_expression: 0 0 13 * * ?  # Yesterday's bill is due 12 hours after midnight.
        timezone_id: UTC
      environments:
        - environment_key: dbt
          spec:
            environment_version: "3"
            dependencies: [dbt-databricks>=1.11]
      tasks:
        - task_key: attribution
          environment_key: dbt
          dbt_task:
            project_directory: ..
            profiles_directory: dashboards
            commands:
              - dbt deps
              - >-
                dbt run -s attribution --profile cost_attribution --vars
                '{"catalog": "${var.catalog}", "schema": "${var.schema}", "warehouse_id": "${var.warehouse_id}"}'
