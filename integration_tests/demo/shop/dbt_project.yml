name: shop
profile: shop

flags:
  send_anonymous_usage_stats: false

query-comment:
  comment: "{{ cost_attribution.query_comment(node) }}"
  job-label: true

dispatch:
  - macro_namespace: dbt
    search_order: [shop, cost_attribution, dbt]

models:
  cost_attribution:
    +enabled: "{{ target.name == 'prod' }}"
  shop:
    +meta: &platform {team: data-platform, cost_center: cc-100}
    +materialized: table
    staging:
      +materialized: view
    finance:
      +meta: {team: finance, cost_center: cc-200}
      +tags: daily
    growth:
      +meta: {team: growth, cost_center: cc-300}
seeds: {+meta: *platform}
snapshots: {+meta: *platform}

vars:
  cost_attribution_prices: [{unit: credit, price: 3.00}, {unit: tib_month, price: 23.00}]
  cost_attribution_budgets: {finance: 600, growth: 2000}
  cost_attribution_cost_centers: {finance: cc-200}
  cost_attribution_tag_columns: [feature]
  cost_attribution_rules:
    - {name: dashboards, match: {tool: looker}, set: {team: analytics, cost_center: cc-400}}
    - {name: loaders, match: {tool: fivetran}, set: *platform}
