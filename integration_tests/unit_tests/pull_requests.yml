unit_tests:
  - name: a_change_belongs_to_the_first_pull_request_that_built_its_code
    description: >-
      Production goes from `a` to `b`, back to `a`, and on to `c` and `d`. Pull requests 1 and 3 only
      build the node as a child, 2 edits it, 4 reverts that, and 5 runs on dbt Cloud. `d` is pushed
      straight to production, and 6 builds it later.
    model: int_cost_attribution__edit_pull_requests
    given:
      - input: ref('int_cost_attribution__edited_builds')
        format: csv
        rows: |
          node_id,env_key,invocation_id,started_ms,code_hash,previous_code_hash,code_version,is_recent_edit,pull_request,triggered_by,run_url
          n,prod,p1,10,a,,0,false,,,
          n,ci,c1,11,a,,0,false,1,pull_request,https://github.com/o/r/actions/runs/71
          n,ci,c2,12,b,a,1,false,2,pull_request,https://github.com/o/r/actions/runs/72
          n,ci,c3,13,b,b,1,false,3,pull_request,https://github.com/o/r/actions/runs/73
          n,prod,p2,20,b,a,1,true,,,
          n,ci,c4,21,a,b,2,false,4,merge_request_event,https://gitlab.com/g/s/r/-/jobs/74
          n,prod,p3,30,a,b,2,true,,,
          n,ci,c5,31,c,a,3,false,5,github_pull_request,https://cloud.getdbt.com/deploy/1/projects/2/runs/3
          n,prod,p4,40,c,a,3,true,,,
          n,prod,p5,50,d,c,4,true,,,
          n,ci,c6,51,d,c,4,true,6,workflow_dispatch,https://github.com/o/other/actions/runs/76
    expect:
      format: csv
      rows: |
        env_key,code_version,pull_request,pull_request_url
        prod,1,2,https://github.com/o/r/pull/2
        prod,2,4,https://gitlab.com/g/s/r/-/merge_requests/4
        prod,3,5,
        ci,4,6,
