shop:
  target: prod
  outputs:
    prod: {type: duckdb, path: warehouse.duckdb, schema: analytics}
    ci: {type: duckdb, path: warehouse.duckdb, schema: ci}
    dev: {type: duckdb, path: warehouse.duckdb, schema: sandbox}
