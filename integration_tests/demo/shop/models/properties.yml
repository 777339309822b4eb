models:
  - name: orders
    columns:
      - {name: order_id, data_tests: [unique, not_null]}
  - name: revenue_by_day
    columns:
      - {name: revenue, data_tests: [not_null]}
  - name: sessions
    columns:
      - {name: customer_id, data_tests: [not_null]}

exposures:
  - name: revenue_dashboard
    label: Revenue
    type: dashboard
    url: https://metabase.example.com/dashboard/12-revenue
    owner: {name: finance}
    depends_on: [ref('revenue_by_day'), ref('customer_lifetime_value')]
