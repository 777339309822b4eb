name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        engine: [duckdb, snowflake, bigquery, databricks]
    steps:
      - uses: actions/checkout@v4
        with:
          # The upgrade test unpacks the first release.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - run: make test ENGINES=${{ matrix.engine }}
      - run: make demo
        if: matrix.engine == 'duckdb'
