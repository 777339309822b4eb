# Quantities are billionths. They are kept tiny here, so that each rounding shows. The rows of an
# ephemeral input have to be given as SQL.
unit_tests:
  - name: a_query_executes_last_and_is_cut_at_the_hour
    description: '`b` waits for ten minutes, and then executes for half of each of two hours.'
    model: int_cost_attribution__query_hours
    given:
      - input: ref('cost_attribution__archive_queries')
        format: csv
        rows: |
          query_id,started_at,ended_at,execution_ms,metered_basis
          a,1970-01-01 00:00:00,1970-01-01 01:00:00,3600000,
          b,1970-01-01 00:20:00,1970-01-01 01:30:00,3600000,
          its_own_bill,1970-01-01 00:00:00,1970-01-01 00:10:00,600000,per_query
    expect:
      format: csv
      rows: |
        query_id,hour_number,from_ms,until_ms
        a,0,0,3600000
        b,0,1800000,3600000
        b,1,3600000,5400000

  - name: work_is_spread_over_the_hours_of_a_query
    description: '`b` did 6 units of work, half of it in each hour. Case does not tell resources apart.'
    model: int_cost_attribution__charge_claims
    given:
      - input: ref('int_cost_attribution__shared_charges')
        format: sql
        rows: |
          select *, 'wh' as resource_id, 'compute' as service, null::bigint as running_ms
          from (values ('first', 0), ('second', 1)) as given (charge_key, hour_number)
      - input: ref('int_cost_attribution__query_hours')
        format: sql
        rows: |
          select
              *, until_ms as end_ms, true as occupies_resource, current_date as query_date,
              '' as query_scope, '' as workload_key, '' as invocation_id, '' as pattern_id
          from (values
              ('a', 'WH', 0, 0, 600000, 600000, 1),
              ('b', 'wh', 0, 1800000, 3600000, 3600000, 6),
              ('b', 'wh', 1, 3600000, 5400000, 3600000, 6),
              ('elsewhere', 'other', 0, 0, 600000, 600000, 1)
          ) as given (query_id, resource_id, hour_number, from_ms, until_ms, execution_ms, compute_work)
    expect:
      format: csv
      rows: |
        charge_key,query_id,time_ms,work_done
        first,a,600000,1
        first,b,1800000,3
        second,b,1800000,3

  - name: the_busy_part_of_a_charge_is_shared_and_the_rest_is_idle
    description: >-
      Of 60, 40 were busy. `timed` ran for 100 ms, in which two queries overlap and cover 30. With
      no measure of work time is used, and an hour with no query has no measure at all.
    model: int_cost_attribution__measured_charges
    given:
      - input: ref('int_cost_attribution__shared_charges')
        format: sql
        rows: |
          select *, 0 as hour_number, null::bigint as capacity_work, false as has_unseen_queries
          from (values ('busy', 60, 40, null), ('timed', 10, null, 100), ('empty', 7, 5, null))
              as given (charge_key, quantity_nanos, busy_nanos, running_ms)
      - input: ref('int_cost_attribution__charge_claims')
        format: sql
        rows: |
          select *, until_ms as end_ms, until_ms - from_ms as time_ms
          from (values ('busy', null, 0, 10, 4), ('timed', 100, 0, 20, 0), ('timed', 100, 10, 30, 0))
              as given (charge_key, running_ms, from_ms, until_ms, work_done)
    expect:
      format: csv
      rows: |
        charge_key,shared_nanos,idle_nanos,allocated_by
        busy,40,20,work
        timed,3,7,execution_time
        empty,5,2,

  - name: shares_that_do_not_divide_still_add_up
    description: >-
      Work of 1 and 3 shares 40, and three equal times share 100. An hour with no query has no
      owner, and a query with no bill has no quantity.
    model: int_cost_attribution__shared_allocations
    given:
      - input: ref('int_cost_attribution__measured_charges')
        format: sql
        rows: |
          select
              *, 1.0 as busy_fraction, false as has_unseen_queries, current_date as usage_date,
              null::timestamp as usage_hour, 'wh' as resource_id, 'wh' as resource_name,
              'compute' as service, '' as sku, 'credit' as unit, 3 as list_price,
              'USD' as list_currency, false as is_price_carried
          from (values
              ('worked', 60, 40, 20, 'work', 4, 2),
              ('timed', 100, 100, 0, 'execution_time', 0, 3),
              ('empty', 7, 5, 2, null, 0, 0)
          ) as given (charge_key, quantity_nanos, shared_nanos, idle_nanos, allocated_by, total_work, total_ms)
      - input: ref('int_cost_attribution__charge_claims')
        format: sql
        rows: |
          select *, 1 as time_ms, current_date as query_date, '' as query_scope, '' as workload_key, '' as invocation_id, '' as pattern_id
          from (values ('worked', 'a', 1), ('worked', 'b', 3), ('timed', 'a', 0), ('timed', 'b', 0), ('timed', 'c', 0))
              as given (charge_key, query_id, work_done)
      - input: ref('int_cost_attribution__unbilled_query_hours')
        format: sql
        rows: |
          select
              'unbilled' as query_id, timestamp '2026-03-02 15:00:00' as usage_hour, 'wh' as resource_id,
              'wh' as resource_name, current_date as query_date, '' as query_scope, '' as workload_key,
              '' as invocation_id, '' as pattern_id
    expect:
      format: csv
      rows: |
        charge_key,query_id,remainder,allocated_by,quantity_nanos
        worked,a,,work,10
        worked,b,,work,30
        worked,,idle,remainder,20
        timed,a,,execution_time,33
        timed,b,,execution_time,34
        timed,c,,execution_time,33
        empty,,idle,remainder,2
        empty,,unattributed,remainder,5
        ,unbilled,,unbilled,

  - name: items_take_their_own_usage_and_weights_take_the_whole_charge
    model: int_cost_attribution__item_ranges
    given:
      - input: ref('int_cost_attribution__direct_charges')
        format: sql
        rows: |
          select date '2026-03-02' as usage_date, service, service as resource_id, 10 as charge_end
          from (values ('storage'), ('pipe')) as given (service)
      - input: ref('cost_attribution__archive_items')
        format: csv
        rows: |
          usage_date,usage_hour,resource_id,service,item_name,is_weight,quantity_nanos
          2026-03-02,2026-03-02 00:00:00,storage,storage,large,true,2000
          2026-03-02,2026-03-02 00:00:00,storage,storage,small,true,1000
          2026-03-02,2026-03-02 11:00:00,pipe,pipe,events,false,6
    expect:
      format: csv
      rows: |
        item_name,item_start,item_end
        large,0,7
        small,7,10
        events,0,6

  - name: an_item_runs_on_into_the_next_charge_and_leaves_the_rest
    model: int_cost_attribution__charge_parts
    given:
      - input: ref('int_cost_attribution__direct_charges')
        format: sql
        rows: |
          select *, date '2026-03-02' as usage_date, 'pipe' as service, 'pipe' as resource_id
          from (values ('first', 4, 4), ('second', 6, 10)) as given (charge_key, quantity_nanos, charge_end)
      - input: ref('int_cost_attribution__item_ranges')
        format: sql
        rows: |
          select
              date '2026-03-02' as usage_date, 'pipe' as service, 'pipe' as resource_id, 'events' as item_name,
              null as item_relation, null as item_tags, null as query_id, 0 as item_start, 6 as item_end
    expect:
      format: csv
      rows: |
        part_key,item_name,part_nanos
        first,events,4
        first,,0
        second,events,2
        second,,4
