macros:
  - name: query_comment
    description: >-
      Returns the JSON comment that tags a statement, for `query-comment` in dbt_project.yml. On
      BigQuery the comment becomes the job's labels, and on Databricks the call also sets the
      node's query tags. It never raises: a tag that cannot travel as it is is repaired or shortened.
    arguments:
      - name: node
        type: any
        description: The `node` of the query comment. It is none for a statement with no node.
      - name: extra
        type: optional[dict[str, any]]
        description: Fields of your own to add to the comment. They never replace a tag.
      - name: profile_tags
        type: optional[int]
        description: >-
          On Databricks, how many `query_tags` the profile has, so that room is left for them. The
          default is 4.

  - name: tags
    description: >-
      Returns its named arguments as the `meta` that tags a node, as in
      `config(meta=cost_attribution.tags(team='growth', feature='funnel'))`. The four keys of the
      hierarchy stay as they are, and any other gains the prefix `cost_tag_`. A key that is
      reserved, or is not lower-case letters, digits and `_`, is an error at parse time.

  - name: validate
    description: >-
      Applies the checks of `cost-attribution check`, for `on-run-start`. An error in the project or
      in a selected node stops the run before any node is built, and warnings are logged. It sends
      no statement, reads no baseline, and does nothing under `dbt compile` or `dbt docs generate`.
    arguments:
      - name: warehouse
        type: optional[str]
        description: The warehouse whose limits apply, if not the target's.

  - name: snowflake__set_query_tag
    description: >-
      Sets Snowflake's QUERY_TAG to the node's tags, in one statement. dbt calls it in place of its
      own when the root project dispatches the `dbt` namespace to this package.

  - name: snowflake__unset_query_tag
    description: Puts the profile's QUERY_TAG back after a node, in one statement.
    arguments:
      - name: original_query_tag
        type: optional[bool]
        description: Whether a tag was set. The session's own tag is never read.
