models:
  - name: int_cost_attribution__acted_advice
    description: >-
      One row per piece of advice on record that history shows was acted on, with the day: the one
      from which its symptom has fallen furthest below what the same weekdays had before.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__acted_weeks
    description: >-
      One row per piece of advice that was acted on and week around that day, with its members' cost
      a day.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__action_amounts
    description: >-
      One row per action, with what it would save in a usual month and what the ledger gives to the
      same work.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__actions
    description: >-
      One row per action and part of what it saves.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__advice
    description: >-
      One row per piece of advice that is listed, with the members whose cost it would change.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__advice_days
    description: >-
      One row: how many of the days on which amounts rest are covered by history, or null for none.
    columns:
      - {name: days, description: The days that history covers.}

  - name: int_cost_attribution__advice_owners
    description: >-
      One row per piece of advice, with the team and the resource that have most of its members'
      cost.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__advice_symptoms
    description: >-
      One row per piece of advice on record and day, with how much there was of what it would end:
      the builds, the failures, the time or the cost.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__block_spans
    description: >-
      One row per recent span on a warehouse that is billed for its time, with its block: a stretch
      in which one job, or all that is not dbt, works there without a minute's pause.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__blocks
    description: >-
      One row per block of work, with the time for which it keeps its warehouse up: until the auto-
      suspend after its end, or until its sender's next block.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__budget_alerts
    description: >-
      One row per team and month whose budget is passed, or is forecast to be.
    columns:
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}

  - name: int_cost_attribution__busy_spans
    description: >-
      One row per stretch of time in which a resource worked for one node and run, or for anything
      else.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__days_of_reads
    description: >-
      One row: for how many days up to the latest settled one reads have been recorded without a
      long gap.
    columns:
      - {name: seen_days, description: The days for which reads have been seen.}

  - name: int_cost_attribution__freed_times
    description: >-
      One row per action and block, with the time from which the block would no longer keep its
      warehouse up.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__idle_savings
    description: >-
      One row per warehouse that a shorter auto-suspend would bill less, or pool with slots that are
      never used.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__incremental_actions
    description: >-
      Making incremental a costly table that each build rewrites, although it only grows a little.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__member_costs
    description: >-
      The daily cost of all that advice can have as a member: a node, a stored table's workload, or
      a resource.
    columns:
      - {name: member_id, description: 'A node, workload or resource.'}

  - name: int_cost_attribution__needed_builds
    description: >-
      One row per table, method and slot of today's weekly schedule that some event in history
      needs: a read needs the last build before it, and a changed input needs the first build after
      it.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__needed_nodes
    description: >-
      The nodes that must stay, whatever the graph says: those that are read, that are too young to
      tell, or that something depends on without being downstream.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__node_spans
    description: >-
      One row per recent span of a node's work that still goes on, with the build and the run that
      it is part of, and its share of the cost.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__quiet_hours
    description: >-
      One row: the longest part of the day in which people send almost no queries.
    columns:
      - {name: first_quiet_hour, description: 'Its first hour, in UTC.'}

  - name: int_cost_attribution__read_relations
    description: >-
      One row per relation that a consumer has ever read, and whether it may be read again: for a
      quarter after its last read, or for half as long again as the longest pause between two reads.
    columns:
      - {name: relation_key, description: '{{ doc("cost_attribution_relation_key") }}'}

  - name: int_cost_attribution__regression_actions
    description: >-
      Undoing a change of code that made a model more expensive, and still does.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__relations_in_use
    description: >-
      One row per relation that consumers may still read, by its own name or through a view that has
      left the project.
    columns:
      - {name: relation_key, description: '{{ doc("cost_attribution_relation_key") }}'}

  - name: int_cost_attribution__schedule_actions
    description: >-
      Running a job, or building one model of a job, only in the slots that are of use.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__scheduled_builds
    description: >-
      One row per recent build or test that a schedule started for readers, with its slot: the
      weekday and hour in which its run started, and which of that hour's runs it was.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__schedules
    description: >-
      One row per slot of a schedule that could be thinned out, and whether it stays.
    columns:
      - {name: is_kept, description: Whether the slot stays.}

  - name: int_cost_attribution__series_hours
    description: >-
      One row per resource, hour and dashboard or pattern that runs in most hours of its day.
    columns:
      - {name: series_id, description: 'The asset, or else the pattern. It is null for all other reads.'}

  - name: int_cost_attribution__serving_envs
    description: >-
      The environments whose builds serve readers: those that write the relations of this target.
    columns:
      - {name: env, description: The environment.}

  - name: int_cost_attribution__serving_spans
    description: >-
      The recent spans of today's nodes in the environments that serve readers.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__shared_savings
    description: >-
      One row per action and day, with what it would take off the bill of what it shares: the freed
      time in which nothing else keeps a warehouse up, and the autoscaled part of its slots.
    columns:
      - {name: action_key, description: The key of a piece of advice.}

  - name: int_cost_attribution__slot_hours
    description: >-
      One row per recent billed hour of a pool of slots and SKU.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__steady_hours
    description: >-
      The recent hours of each series, and whether they are as steady as a timer's.
    columns:
      - {name: is_timer, description: 'Whether the series runs on a timer.'}

  - name: int_cost_attribution__storage_actions
    description: >-
      Dropping tables that this project once built and no longer does, and that nobody reads.
    columns:
      - {name: advice, description: What to run.}

  - name: int_cost_attribution__table_events
    description: >-
      One row per table, day and time of day at which it was read (`between_reads`), or at which one
      of its inputs changed (`between_inputs`).
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__test_actions
    description: >-
      Running a table's tests only after it has changed, or on fewer rows where they cost far more
      than its builds.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__timer_actions
    description: >-
      Pausing timers in the quiet hours or, where none are known, slowing them down.
    columns:
      - {name: member_id, description: 'The asset or the pattern.'}

  - name: int_cost_attribution__timers
    description: >-
      One row per resource and series that still runs on a timer in the quiet hours.
    columns:
      - {name: timer_id, description: 'What the timers that fire together share.'}

  - name: int_cost_attribution__unread_actions
    description: >-
      Removing a branch of unread models, with their builds, tests, storage and upkeep.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__unread_nodes
    description: >-
      One row per node that nothing needs, with its branch.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}

  - name: int_cost_attribution__unusual_days
    description: >-
      One row per resource and day whose cost is far from that of the weekdays, or weekend days,
      before it.
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}

  - name: int_cost_attribution__warehouse_hours
    description: >-
      One row per recent billed hour of a warehouse that is billed for its time.
    columns:
      - {name: resource_id, description: '{{ doc("cost_attribution_resource_id") }}'}

  - name: int_cost_attribution__waste_actions
    description: >-
      Fixing a failure that recurs, or ending routine full refreshes.
    columns:
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
