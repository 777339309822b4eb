# Every entry needs a column, or a project that enforces contracts on all models cannot parse.
models:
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

  - name: int_cost_attribution__all_settings
    description: Today's billing settings, and those that each closing has stored.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__billing_settings
    description: One row per setting on which a statement rests, besides owners and prices.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__change_owners
    description: >-
      One row per change of a closed month, with the owner that the month has for it: under another
      label, for its workload, or for its node.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__closed_changes
    description: >-
      One row per `usage_key` of a closed month whose quantity has changed in the source, or that
      still has no price.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__closed_months
    description: One row per month whose closing is on record, now that this run's closings are.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__closed_usage_sides
    description: >-
      The usage of each stored version of a month twice: as the archive has `stored` it, and as the
      source gives it `today`.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__closing_plan
    description: >-
      One row per month, with the `event` that this run plans for it, if any, and a `message` for
      the log.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__corrections
    description: >-
      One row per change of a closed month, at the owner and the price that the month has stored.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__invoice_entries
    description: >-
      One row per month and invoice entry: what has been billed of it, and what the settings say
      today.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__missing_days
    description: >-
      One row per settled day since history began on which the source has no bill or no queries,
      although that weekday usually has some.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__month_checks
    description: >-
      One row per month, with whether it is closed, and with what looks wrong in it as a `warning`.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__month_states
    description: One row per month, with its usage, its invoice entries and its closing side by side.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__month_usage
    description: >-
      One row per month since history began, or that has an invoice: what the archive has of it
      today.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__month_versions
    description: >-
      One row per version of a month, which is its usage at one set of owners, prices and policies.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__standing_closings
    description: >-
      One row per closing or restatement by an earlier run that no earlier run has undone.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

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

  - name: int_cost_attribution__accounts
    description: One row, with the name of the account whose history is archived.
    columns:
      - {name: account, description: The account whose history is archived.}

  - name: int_cost_attribution__billed_usage
    description: >-
      The priced daily rows of each version of a month: today's, or those that the archive has
      stored.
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

  - name: int_cost_attribution__pool_users
    description: >-
      One row per pool, team and cost center, with the direct cost by which it shares the pool's
      amounts.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__shared_amounts
    description: >-
      One row per amount that teams share: a resource's idle cost of a day, in millionths, or an
      invoice entry, in cents.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__shares
    description: >-
      One row per shared amount and line that takes some of it, in whole numbers that add up
      exactly.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__statement_invoices
    description: >-
      One row per month that has an invoice: the amount and number that its own statement was made
      from.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__team_months
    description: >-
      One row per month and line that has cost or a budget, with what the budget counts: the line's
      chargeback.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__team_usage
    description: >-
      The cost of each version of a month by day, resource and the line on which it falls.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__usage_lines
    description: >-
      One row per version of a month, team and cost center, in cents that add up to the month's
      usage rounded once.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__valuations
    description: >-
      One row per month and `step`.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__valued_entries
    description: >-
      One row per valuation and invoice entry, with the amount that it adds and who shares it.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__focus_charges
    description: >-
      One row per charge of each statement: its usage, its other lines, and what is left of each
      line.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__focus_corrections
    description: >-
      The usage behind each statement's adjustments: what an earlier month had when the statement
      was made, less what it had when the statement before it was.
    columns:
      - {name: usage_month, description: '{{ doc("cost_attribution_usage_month") }}'}

  - name: int_cost_attribution__focus_usage
    description: >-
      The usage of each statement by day, resource, price and owner, with idle cost shared out, and
      with its corrections of earlier months.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__recent_team_costs
    description: >-
      One row per team and recent day on which it had cost, direct or shared, at today's owners and
      prices.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__team_days
    description: >-
      One row per team and recent settled day, with its cost at today's owners and prices.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__team_levels
    description: >-
      One row per team, with what its weekdays and weekend days cost now, and how much they vary.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__graph_nodes
    description: One JSON document per node of dbt's graph.
    columns:
      - {name: document, description: One node as JSON.}

  - name: int_cost_attribution__node_links
    description: One row per link between two nodes of today's project, tests left out.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__node_reads
    description: One row per node, day and relation through which a consumer read it.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__observed_readers
    description: >-
      One row per node and model of today's project that has lately read it, by history and not by
      the graph.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__project_nodes
    description: One row per node of today's project.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__reads
    description: >-
      The archived reads that count: each day's once, and none by
      `cost_attribution_ignored_readers`.
    columns:
      - {name: relation_key, description: '{{ doc("cost_attribution_relation_key") }}'}

  - name: int_cost_attribution__table_readers
    description: One row per stored node and model that reads it, by the graph or by history.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__identities
    description: >-
      One row per workload and period in which it belongs to one node, with its tags as they were
      first spelled.
    columns:
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}

  - name: int_cost_attribution__workload_references
    description: One row per workload, with the ways in which it names a node.
    columns:
      - {name: workload_key, description: '{{ doc("cost_attribution_workload_key") }}'}

  - name: int_cost_attribution__relation_periods
    description: One row per way in which history names a relation, and period in which one node had it.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__bare_name_periods
    description: >-
      One row per workload that has only the bare name of one of this project's nodes, and period in
      which it is that node's or is not.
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

  - name: int_cost_attribution__compared_entries
    description: >-
      The cost and the runs of the two periods that `cost_changes` compares.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__daily_prices
    description: One row per day, unit, SKU and known price at which there was usage.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__edit_pull_requests
    description: >-
      One row per recent change of a node's code that CI built before it, with that pull request.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__edit_effects
    description: >-
      One row per change of a node's code and kind of build with enough runs, with what it did to
      the cost of a run.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__edit_samples
    description: >-
      One row per recent change of a node's code and build on either side of it that is compared.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__edited_builds
    description: >-
      One row per recent successful build of a node whose code has changed, numbered by that code's
      version.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__expected_starts
    description: One row per job that has a rhythm, with when it should start next.
    columns:
      - {name: job, description: '{{ doc("cost_attribution_job") }}'}

  - name: int_cost_attribution__job_runs
    description: One row per recent run of a job, which may take several dbt commands.
    columns:
      - {name: job, description: '{{ doc("cost_attribution_job") }}'}

  - name: int_cost_attribution__loads
    description: When tools other than dbt wrote to each relation, where the warehouse names it.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__monthly_starts
    description: >-
      One row per job that runs on a few days of each month and has done this month's runs, with
      when it should start again.
    columns:
      - {name: job, description: The job.}

  - name: int_cost_attribution__node_totals
    description: One row per invocation and node, and one for an invocation's queries with no node.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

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

  - name: int_cost_attribution__run_entries
    description: >-
      One row per day, invocation and workload for what its queries did, and more for what they
      cost, each with its node and owner.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__run_usage
    description: Allocated quantities by day, invocation, workload, SKU and list price.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__scheduled_starts
    description: >-
      One row per recent start of a job that its schedule seems to have caused, with the gaps around
      it.
    columns:
      - {name: job, description: '{{ doc("cost_attribution_job") }}'}

  - name: int_cost_attribution__compared_charges
    description: >-
      One row per charge that the source or the archive has, with what the difference means.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__exposure_owners
    description: One row per exposure that the project has had, with its owner.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__asset_exposures
    description: One row per asset and exposure that names it.
    columns:
      - {name: asset_id, description: '{{ doc("cost_attribution_asset_id") }}'}

  - name: int_cost_attribution__pattern_usage
    description: The usage and number of the queries in no dbt run, by day, workload and pattern.
    columns:
      - {name: pattern_id, description: '{{ doc("cost_attribution_pattern_id") }}'}

  - name: int_cost_attribution__priced_patterns
    description: The daily usage of each pattern outside dbt, with today's prices and owners.
    columns:
      - {name: pattern_id, description: '{{ doc("cost_attribution_pattern_id") }}'}

  - name: int_cost_attribution__anomaly_causes
    description: One row per unusual day of a resource, with whose cost changed most.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
