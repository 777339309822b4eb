(pull_request is not null or lower(coalesce(triggered_by, '')) like '%request%')
