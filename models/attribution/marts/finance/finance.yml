models:
  - name: cost_attribution__chargeback
    description: >-
      One row per month, team and cost center. A month's `total_cost` adds up to its invoice to the
      cent, or with no invoice to the ledger rounded once.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_chargeback_has_a_unique_key
          arguments:
            columns: [usage_month, line_type, team, cost_center]
    columns:
      - name: usage_month
        description: The first day of the UTC month.
      - name: line_type
        description: >-
          `team`, `unowned`, `unattributed`, `central_idle`, `unshared_idle` (nobody to share it
          among), `unpriced_idle` or `not_in_ledger` (the rest of the invoice).
      - name: team
        description: The team, or for any other line its type in brackets.
      - {name: cost_center, description: '{{ doc("cost_attribution_cost_center") }}'}
      - name: direct_cost
        description: The cost of the line's own queries. It is null if none of them has a price.
      - name: shared_cost
        description: The line's share of idle cost.
      - name: total_cost
        description: Direct and shared cost together, within a cent of the exact value.
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - name: is_invoiced
        description: Whether an invoice is given for the month.
      - name: is_open
        description: Whether the month is still running, or its last figures are not yet due.
      - name: has_unpriced_usage
        description: Whether the month has usage with no price, which its lines leave out.

  - name: cost_attribution__reconciliation
    description: >-
      One row per day, resource and unit: the bill beside what the ledger made of it.
    data_tests:
      - cost_attribution.cost_attribution_unique_key:
          name: cost_attribution_reconciliation_has_a_unique_key
          arguments:
            columns: [usage_date, resource_name, unit]
    columns:
      - {name: usage_date, description: '{{ doc("cost_attribution_usage_date") }}'}
      - {name: resource_name, description: '{{ doc("cost_attribution_resource_name") }}'}
      - {name: unit, description: '{{ doc("cost_attribution_unit") }}'}
      - {name: billed_by, description: '{{ doc("cost_attribution_billed_by") }}'}
      - {name: has_unpriced_usage, description: '{{ doc("cost_attribution_has_unpriced_usage") }}'}
      - {name: currency, description: '{{ doc("cost_attribution_currency") }}'}
      - {name: is_provisional, description: '{{ doc("cost_attribution_is_provisional") }}'}
      - name: dbt_node_quantity
        description: The part used by dbt's nodes.
      - name: dbt_overhead_quantity
        description: The part used by dbt's statements with no node.
      - name: other_query_quantity
        description: The part used by other queries.
      - name: idle_quantity
        description: The part that no query used.
      - name: unattributed_quantity
        description: The part whose queries cannot be seen.
      - name: billed_cost
        description: The bill in `currency`.
      - name: source_quantity
        description: >-
          What the source gave for the day in the last run. Where its retention has expired, the
          archive answers.
      - name: billed_quantity
        description: What the archive has of the bill.
      - name: difference
        description: The source's quantity less the five parts of the ledger. It should be zero.
      - name: difference_reason
        description: >-
          `missing_from_source` where the archive keeps usage that the source has lost, and
          `not_accepted` where the source has usage that may repeat it.
