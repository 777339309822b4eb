{#
    Each var, without its `cost_attribution_` prefix: its default, its reader and a valid example.
    A warehouse's own vars are in its folder.
#}
{% macro ca_setting_definitions() %}
    {% do return({
        'prices': {
            'default': [], 'read': cost_attribution.ca_read_prices,
            'example': '[{unit: credit, price: 3.00}, {unit: credit, price: 2.80, from: 2026-07-01}]',
        },
        'currency': {'default': 'USD', 'read': cost_attribution.ca_read_currency, 'example': 'EUR'},
        'start_date': {'default': none, 'read': cost_attribution.ca_read_date, 'example': '2026-01-01'},
        'policy': {
            'default': {'required': [], 'allowed': {}, 'packages': [], 'severity': {}}, 'read': cost_attribution.ca_read_policy,
            'example': '{required: [team, cost_center], allowed: {team: [finance, growth]}}',
        },
        'default_team': {'default': none, 'read': cost_attribution.ca_read_name, 'example': 'data-platform'},
        'tag_columns': {'default': {}, 'read': cost_attribution.ca_read_tag_columns, 'example': '[feature, dag_id, {service: app_service}]'},
        'rules': {
            'default': [], 'read': cost_attribution.ca_read_rules,
            'example': "[{name: finance folder, match: {path: 'models/finance/*'}, set: {team: finance}}]",
        },
        'cost_centers': {'default': {}, 'read': cost_attribution.ca_read_cost_centers, 'example': '{finance: cc-200}'},
        'idle_policy': {
            'default': [{'resource': '*', 'method': 'proportional'}], 'read': cost_attribution.ca_read_idle_policy,
            'example': '{default: proportional, resources: {REPORTING: even, LOADING: {weights: {finance: 1, growth: 3}}}}',
        },
        'invoices': {
            'default': [],
            'read': cost_attribution.ca_read_invoices,
            'example': '[{month: 2026-11, amount: 18250.40}, {month: 2026-11, amount: -400, name: outage credit, share: proportional}]',
        },
        'invoice_share': {'default': {'method': 'central'}, 'read': cost_attribution.ca_read_sharing, 'example': 'proportional'},
        'closed_through': {'default': none, 'read': cost_attribution.ca_read_month, 'example': '2026-11'},
        'restate': {'default': {}, 'read': cost_attribution.ca_read_month_reasons, 'example': '[{month: 2026-11, reason: orders moved to finance}]'},
        'reopen': {'default': {}, 'read': cost_attribution.ca_read_month_reasons, 'example': '[{month: 2026-11, reason: closed by mistake}]'},
        'accept_months': {'default': [], 'read': cost_attribution.ca_read_months, 'example': '[2026-11]'},
        'min_saving': {'default': none, 'read': cost_attribution.ca_read_amount, 'example': '25'},
        'ignored_readers': {'default': [], 'read': cost_attribution.ca_read_readers, 'example': "[CATALOG_CRAWLER, 'monitor_*']"},
        'min_anomaly': {'default': 5, 'read': cost_attribution.ca_read_amount, 'example': '100'},
        'budgets': {'default': {}, 'read': cost_attribution.ca_read_budgets, 'example': '{finance: 5000, growth: {default: 12000, 2026-12: 15000}}'},
        'coverage_floor': {'default': 0, 'read': cost_attribution.ca_read_share, 'example': '0.9'},
        'compare': {
            'default': 7, 'read': cost_attribution.ca_read_compared_periods,
            'example': '{before: [2026-10-01, 2026-10-31], after: [2026-11-01, 2026-11-30]}',
        },
        'recent_days': {'default': 60, 'read': cost_attribution.ca_read_days, 'example': '120'},
        'sources': {
            'default': {}, 'read': cost_attribution.ca_read_sources,
            'example': '{query_history: governance.usage.query_history}',
        },
        'account': {'default': none, 'read': cost_attribution.ca_read_name, 'example': 'acme-production'},
        'accept_source': {'default': none, 'read': cost_attribution.ca_read_accepted_days, 'example': '{from: 2026-11-01, until: 2026-11-30}'},
        'backfill_days': {'default': none, 'read': cost_attribution.ca_read_days, 'example': '30'},
        'recount_months': {'default': none, 'read': cost_attribution.ca_read_count, 'example': '3'},
        'delay_hours': {'default': none, 'read': cost_attribution.ca_read_count, 'example': '24'},
        'as_of': {'default': none, 'read': cost_attribution.ca_read_time, 'example': "'2026-11-30 02:00:00'"},
    }) %}
{% endmacro %}
