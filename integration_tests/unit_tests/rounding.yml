unit_tests:
  - name: a_spare_cent_goes_to_the_line_that_came_closest_to_it
    description: The month is 3.012, or 3.01. Each line rounded by itself would come to 3.00.
    model: int_cost_attribution__usage_lines
    given:
      - input: ref('int_cost_attribution__billed_usage')
        format: csv
        rows: |
          usage_month,basis,category,team,cost
          2026-03-01,1,dbt_node,a,1.0039
          2026-03-01,1,dbt_node,b,1.0041
          2026-03-01,1,dbt_node,c,1.0040
      - {input: ref('int_cost_attribution__idle_shares'), rows: []}
    expect:
      format: csv
      rows: |
        team,total_cents
        a,100
        b,101
        c,100

  - name: a_lines_parts_add_up_also_for_a_credit_and_an_unknown_cost_stays_null
    description: >-
      The month is 0.006 + 0.007 - 0.504, or -0.49. `a` owes 0.013, and its one cent is the idle
      part, which is the larger.
    model: int_cost_attribution__usage_lines
    given:
      - input: ref('int_cost_attribution__billed_usage')
        format: csv
        rows: |
          usage_month,basis,category,team,cost
          2026-03-01,1,dbt_node,a,0.006
          2026-03-01,1,idle,,0.007
          2026-03-01,1,other_query,refunded,-0.504
          2026-03-01,1,dbt_node,unpriced,
      - input: ref('int_cost_attribution__idle_shares')
        rows: [{usage_month: 2026-03-01, basis: 1, line_type: team, team: a, shared_micros: 7000}]
    expect:
      format: csv
      rows: |
        team,direct_cents,total_cents,lacks_a_price
        a,0,1,true
        refunded,-50,-50,true
        unpriced,,,true
