# Every entry needs a column, or a project that enforces contracts on all models cannot parse.
models:
  - name: int_cost_attribution__accesses
    description: >-
      A copy of Snowflake's ACCESS_HISTORY or Databricks' lineage, for the days that changed.
    columns:
      - name: copied_revision
        description: On one row of its own, the last revision of a day when the copy was made.

  - name: int_cost_attribution__paired_charges
    description: One row per charge that the source or the archive has, with its quantity in each.
    columns:
      - {name: charge_key, description: The key of the charge.}

  - name: int_cost_attribution__charge_evidence
    description: >-
      One row per paired charge, with what the charges around it say about why it may have vanished.
    columns:
      - {name: charge_key, description: The key of the charge.}
