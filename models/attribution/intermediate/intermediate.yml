# Every entry needs a column, or a project that enforces contracts on all models cannot parse.
models:
  - name: int_cost_attribution__actions
    description: One row per action and span that it removes or shortens, with what that span costs.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__build_actions
    description: Changing how a node is built.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__busy_spans
    description: >-
      One row per stretch of time in which a resource worked for one node and run, or for anything
      else.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__idle_savings
    description: >-
      One row per warehouse that a shorter auto-suspend would bill less, or pool with slots that are
      never used.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__node_spans
    description: >-
      One row per recent span of a node's work, with the build that it is part of and its share of
      the cost.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__schedule_actions
    description: Building a model only in the hours and on the weekdays in which a build was of use.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__schedule_events
    description: >-
      One row per recent build of a model that may be built too often, and per read of it or change
      of one of its inputs.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__shared_savings
    description: >-
      One row per action, with what it would take off the bill of the warehouses and slots that it
      shares.
    columns:
      - {name: action_number, description: The action's number in this run.}

  - name: int_cost_attribution__slot_hours
    description: >-
      One row per recent billed hour of a pool of slots and SKU. What is billed in every hour of a
      day is a baseline or a commitment, which using less does not change.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__unread_actions
    description: Removing a model that no consumer reads, with what feeds only it.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__unusual_days
    description: >-
      One row per resource and day whose cost is far from that of the weekdays, or weekend days,
      before it.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__warehouse_hours
    description: One row per recent billed hour of a warehouse that is billed for its time.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__allocations
    description: Every part of every charge, by whichever method it was allocated.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__direct_allocations
    description: >-
      One row per charge that queries do not share, and per table, task, pipe or query to which the
      warehouse itemizes it.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__per_query_allocations
    description: >-
      One row per statement that is its own bill, which falls whole in the hour in which it ends.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__shared_allocations
    description: One row per shared charge and query, or per charge and remainder.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__daily_activity
    description: >-
      Queries and their time by workload and the day on which they started, billed or not.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__daily_usage
    description: Allocated quantities by day, resource, service, SKU, list price and workload.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__priced_usage
    description: Each workload's daily usage, with today's prices and owners.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__billed_usage
    description: The priced daily rows from which each month is billed.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__closed_changes
    description: >-
      One row per day, resource and workload of a closed month whose usage has changed in the
      source, or still has no price.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__closing_plan
    description: One row per month that this run closes, restates or bills an adjustment for.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__idle_shares
    description: >-
      One row per day, resource and team that is charged some of that day's idle cost, in
      millionths.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__month_lines
    description: One row per line of each valuation of a month.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__pending_lines
    description: One row per line that no closed statement has yet.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__usage_lines
    description: >-
      One row per month, basis, team and cost center, in cents that add up to the month's usage
      rounded once.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__link_documents
    description: One JSON document per node, with what is upstream and downstream of it.
    columns:
      - {name: document, description: One node as JSON.}

  - name: int_cost_attribution__node_links
    description: One row per node of today's project but the tests.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__node_reads
    description: One row per node, day and relation through which a consumer read it.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__identities
    description: >-
      One row per workload, with the node that it belongs to and its tags as they were first
      spelled.
    columns:
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}

  - name: int_cost_attribution__node_references
    description: One row per way in which history can name a node, where it names only one.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__owners
    description: >-
      One row per workload and period in which it has one owner, with where that owner came from.
    columns:
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}

  - name: int_cost_attribution__rule_matches
    description: >-
      One row per workload, with the first rule without dates that it matches and all those with
      dates.
    columns:
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}

  - name: int_cost_attribution__rule_periods
    description: One row per set of matching rules and period in which one of them comes first.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__spellings
    description: >-
      One row per team and cost center, however it is spelled, with the spelling that the marts
      show.
    columns:
      - {name: spelling, description: The name as the marts show it.}

  - name: int_cost_attribution__tagged_owners
    description: >-
      One row per workload, with the owner that tags and the project give it, and what rules match
      on.
    columns:
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}

  - name: int_cost_attribution__workloads
    description: One row per kind of query or of direct charge.
    columns:
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}

  - name: int_cost_attribution__edited_builds
    description: >-
      One row per recent successful build of a node whose code has changed, numbered by that code's
      version.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__job_runs
    description: One row per recent run of a job, which may take several dbt commands.
    columns:
      - {name: job, description: '{{ doc("cost_attribution_job") }}'}

  - name: int_cost_attribution__loads
    description: When tools other than dbt wrote to each relation, where the warehouse names it.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__recent_node_runs
    description: >-
      One row per recent invocation and node, from which `cost-attribution plan` takes its prices.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__run_activity
    description: >-
      What the statements of each invocation and workload did, by the day on which they started.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__run_usage
    description: Allocated quantities by day, invocation, workload, SKU and list price.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__compared_charges
    description: >-
      One row per charge that the source or the archive has, with what the difference means.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__graph_nodes
    description: One JSON document per node of dbt's graph.
    columns:
      - {name: document, description: One node as JSON.}
