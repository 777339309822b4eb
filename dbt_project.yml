name: cost_attribution
version: "0.3.0"
config-version: 2
require-dbt-version: [">=1.10.0", "<3.0.0"]

docs-paths: [models]
clean-targets: [target, dbt_packages]

models:
  cost_attribution:
    +schema: cost_attribution
    # A model stays ephemeral, and so builds nothing, unless ca_build_as() finds the target supported.
    +materialized: ephemeral
    +docs: {show: false}
    attribution:
      marts:
        +docs: {show: true}
        # Catalogs and assistants such as Genie read these.
        +persist_docs: {relation: true, columns: true}
