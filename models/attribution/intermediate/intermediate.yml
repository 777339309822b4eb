models:
  - name: int_cost_attribution__allocations
    description: Every part of every charge, by whichever method it was allocated.

  - name: int_cost_attribution__direct_allocations
    description: One row per charge of a service that queries do not share.

  - name: int_cost_attribution__per_query_allocations
    description: >-
      One row per statement that is its own bill, which falls whole in the hour in which it ends.

  - name: int_cost_attribution__shared_allocations
    description: One row per shared charge and query, or per charge and remainder.

  - name: int_cost_attribution__daily_activity
    description: >-
      Queries and their time by workload and the day on which they started, billed or not.

  - name: int_cost_attribution__daily_usage
    description: Allocated quantities by day, resource, service, SKU, list price and workload.

  - name: int_cost_attribution__idle_shares
    description: >-
      One row per day, resource and team that is charged some of that day's idle cost, in
      millionths.

  - name: int_cost_attribution__priced_usage
    description: Each workload's daily usage, with today's prices and owners.

  - name: int_cost_attribution__identities
    description: >-
      One row per workload, with the node that it belongs to and its tags as they were first
      spelled.

  - name: int_cost_attribution__node_references
    description: One row per way in which history can name a node, where it names only one.

  - name: int_cost_attribution__owners
    description: >-
      One row per workload and period in which it has one owner, with where that owner came from.

  - name: int_cost_attribution__rule_matches
    description: >-
      One row per workload, with the first rule without dates that it matches and all those with
      dates.

  - name: int_cost_attribution__rule_periods
    description: One row per set of matching rules and period in which one of them comes first.

  - name: int_cost_attribution__spellings
    description: >-
      One row per team and cost center, however it is spelled, with the spelling that the marts
      show.

  - name: int_cost_attribution__tagged_owners
    description: >-
      One row per workload, with the owner that tags and the project give it, and what rules match
      on.

  - name: int_cost_attribution__workloads
    description: One row per kind of query or of direct charge.

  - name: int_cost_attribution__edited_builds
    description: >-
      One row per recent successful build of a node whose code has changed, numbered by that code's
      version.

  - name: int_cost_attribution__job_runs
    description: One row per recent run of a job, which may take several dbt commands.

  - name: int_cost_attribution__loads
    description: When tools other than dbt wrote to each relation, where the warehouse names it.

  - name: int_cost_attribution__recent_node_runs
    description: >-
      One row per recent invocation and node, from which `cost-attribution plan` takes its prices.

  - name: int_cost_attribution__run_activity
    description: >-
      What the statements of each invocation and workload did, by the day on which they started.

  - name: int_cost_attribution__run_usage
    description: Allocated quantities by day, invocation, workload, SKU and list price.

  - name: int_cost_attribution__compared_charges
    description: >-
      One row per charge that the source or the archive has, with what the difference means.

  - name: int_cost_attribution__graph_nodes
    description: One JSON document per node of dbt's graph.
