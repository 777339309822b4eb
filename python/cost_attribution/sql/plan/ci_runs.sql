{# CI's latest runs, each with the log of how its builds compare with production's of the same code. #}
with
    {% include 'plan/_measured_builds.sql' %},

    compared_runs as (
        select
            samples.measure,
            avg(ln(greatest(samples.amount / nullif(production.amount, 0), 0.000001))) as log_ratio,
            row_number() over (partition by samples.measure order by max(samples.started_ms) desc, samples.invocation_id) as recency
        from samples
        inner join usual_amounts as production
            on samples.node_id = production.node_id and samples.is_whole = production.is_whole and production.is_production
        where not samples.is_production and production.amount >= case samples.measure
            {% for measure, amount in given.least_amounts.items() %} when {{ ca_text_literal(measure) }} then {{ amount | int }} {% endfor %}
        end
        group by samples.measure, samples.invocation_id
    )

select measure, log_ratio from compared_runs where recency <= {{ ca_verdict_limits().most_runs }}
