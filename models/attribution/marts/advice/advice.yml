models:
  - name: cost_attribution__savings
    description: >-
      One row per action that would save money, ranked. Each amount assumes that only its own
      action is taken, so they must not be added up.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_savings_has_a_unique_key
          arguments:
            columns: [kind, node_id, job, resource_name, asset_id, pattern_id]
    columns:
      - name: saving_rank
        description: The row's place. Estimates come first, from the largest, and then upper bounds.
      - name: kind
        description: >-
          `unread`, `built_too_often`, `could_be_incremental`, `regression`, `wasted_runs`,
          `expensive_tests`, `abandoned_storage`, `frequent_query` or `idle`.
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - name: job
        description: The job whose schedule would change.
      - name: resource_name
        description: The idle resource, the abandoned table or schema, or the resource on which the work costs most.
      - name: asset_id
        description: The dashboard whose timer would change. Of several that fire together, it is the first.
      - name: asset_name
        description: The label of the exposure that names that asset.
      - name: pattern_id
        description: The pattern whose timer would change, where the row has no asset.
      - name: team
        description: The team that has most of the cost. A shared warehouse has none.
      - name: monthly_saving
        description: What would leave the bill in 30 days. It is null with no price.
      - name: is_upper_bound
        description: Whether the saving can only be said to be no more than that.
      - name: monthly_attributed_cost
        description: The cost that the ledger gives to the same work, or the resource's idle cost.
      - name: evidence
        description: What was seen, in a sentence.
      - name: action
        description: What to change.
      - name: includes_other_teams
        description: Whether the amounts can have another team's cost in them, as a whole resource's do.
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}

  - name: cost_attribution__realized_savings
    description: One row per piece of advice that was acted on, with what it has saved.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_realized_savings_has_a_unique_key
          arguments:
            columns: [action_key]
    columns:
      - {name: kind, description: The kind of saving.}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: resource_name, description: The resource that the advice named.}
      - {name: job, description: The job that the advice named.}
      - {name: asset_id, description: The dashboard that the advice named.}
      - {name: pattern_id, description: The pattern that the advice named.}
      - {name: team, description: The team that the advice named.}
      - {name: first_listed_on, description: The day on which `savings` first listed it.}
      - {name: acted_on, description: The day from which history shows the change.}
      - {name: predicted_saving, description: The saving a month that was first listed.}
      - {name: is_upper_bound, description: Whether that was only an upper bound.}
      - name: realized_saving
        description: >-
          The saving a month since then. It is negative if the cost rose, and null if the change
          cannot be told from noise.
      - {name: includes_other_teams, description: Whether the amounts can have another team's cost in them.}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - {name: action_key, description: The key of the advice in the archive.}

  - name: cost_attribution__anomalies
    description: One row per resource and day of unusual cost, with whose cost changed most.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_anomalies_has_a_unique_key
          arguments:
            columns: [usage_date, resource_name]
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - name: direction
        description: >-
          `rise` or `drop`.
      - name: expected_cost
        description: What such a day has lately cost.
      - name: cost
        description: What this one cost.
      - {name: category, description: '{{ doc("cost_attribution_category") }}'}
      - {name: team, description: '{{ doc("cost_attribution_team") }}'}
      - {name: node_id, description: '{{ doc("cost_attribution_node_id") }}'}
      - {name: node_name, description: '{{ doc("cost_attribution_node_name") }}'}
      - {name: tool, description: '{{ doc("cost_attribution_tool") }}'}
      - {name: asset_id, description: '{{ doc("cost_attribution_asset_id") }}'}
      - name: pattern_id
        description: The pattern that explains at least a fifth of `cause_change`, if one does.
      - name: rule_name
        description: The rule that owns the cost that changed most, if one does.
      - name: cause_change
        description: How much that team, node, tool, asset or rule changed by.
      - {name: is_provisional, description: '{{ doc("cost_attribution_is_provisional") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
