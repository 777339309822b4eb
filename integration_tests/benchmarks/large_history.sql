-- Macros for a simulated day of statements and charges. The table `nodes` holds real comments.
-- Several times a day dbt runs all the nodes, and a model takes four statements. The rest of each day's
-- statements come from 200 people and tools.
create or replace temporary macro chance(seed) as (hash(seed) % 1000000 + 0.5) / 1000000;

create or replace temporary macro sql_text(seed, lines) as
    'select ' || array_to_string(list_transform(range(lines::int), lambda line: format(
        'coalesce(source_{}.{}_{}, 0) as measure_{}',
        line % 4,
        ['amount', 'quantity', 'discount', 'net_revenue', 'duration'][(1 + hash(seed, line) % 5)::int],
        hash(line, seed) % 1000,
        line
    )), e',\n    ') || e'\nfrom analytics.marts.fct_events where account_id = ' || hash(seed) % 100000;

create or replace temporary table dbt_statements as
select
    row_number() over (order by node_id, step) as position,
    node_id,
    comment,
    step = 0 as is_main,
    case
        when step > 0 then 'alter table analytics.marts.' || split_part(node_id, '.', 3) || ' rename to backup'
        else sql_text(node_id, case when node_id like 'model.%' then 8 + hash(node_id) % 40 else 4 end)
    end as sql
from nodes, range(4) as steps(step)
where step = 0 or node_id like 'model.%';

create or replace temporary table dashboards as
select range as dashboard, sql_text(range, 4 + range % 30) as sql from range(2000);

create or replace temporary macro dbt_day(day) as table
with runs as (
    select
        day + to_hours(24 // getvariable('runs') * range) as run_started_at,
        md5(concat(day, range)) as run_id,
        case when range % 4 = 3 then 'ci' else 'prod' end as env,
        'job-' || range % 4 as job
    from range(getvariable('runs'))
)
select
    md5(concat(run_id, position))::uuid as query_id,
    case when env = 'ci' then 'CI' else 'TRANSFORMING' end as resource_name,
    run_started_at + to_milliseconds(position * 3000) as started_at,
    case when is_main then 4000 else 60 end as typical_ms,
    upper('dbt_' || env) as user_name,
    case when is_main then 'CREATE_TABLE_AS_SELECT' else 'RENAME_TABLE' end as statement_type,
    sql || e'\n/* ' || comment
        .replace(getvariable('invocation_id'), run_id::uuid::varchar)
        .replace('THE_ENV', env)
        .replace('THE_JOB', job)
        .replace('THE_COMMIT', sha1(day::varchar)) || ' */' as query_text
from runs, dbt_statements;

create or replace temporary macro other_day(day, statements) as table
select
    md5(concat(day, '/', range))::uuid as query_id,
    ['REPORTING', 'AD_HOC', 'LOADING'][(1 + range % 200 % 3)::int] as resource_name,
    day + to_milliseconds((chance((day, range)) * 86399000)::bigint) as started_at,
    2000 as typical_ms,
    'USER_' || range % 200 as user_name,
    'SELECT' as statement_type,
    sql || ' and id > ' || hash(day, range) || case
        when range % 200 % 3 = 0 then e'\n-- Looker Query Context ''{"user_id":' || range % 200 || '}''' else ''
    end as query_text
from range(statements)
inner join dashboards on hash(range, day) % 2000 = dashboard;

-- One day's statements, whose durations have a heavy tail.
create or replace temporary macro simulated_queries(day, per_day) as table
select
    * exclude (typical_ms),
    least(typical_ms * pow(chance(query_id), -1 / 1.3), 4 * 3600000)::bigint as execution_ms,
    (chance((query_id, 1)) * 300)::bigint as queued_ms,
    started_at + to_milliseconds(queued_ms + execution_ms) as ended_at,
    (execution_ms * (50 + 100 * chance((query_id, 2))))::bigint as work,
    case when chance((query_id, 3)) < 0.002 then 'failed' else 'success' end as status,
    hash(query_id) % 100000 as rows_written,
    'ROLE_' || resource_name as role_name
from (
    from dbt_day(day)
    union all
    from other_day(day, per_day - getvariable('runs') * getvariable('statements_per_run'))
)
order by started_at;

create or replace temporary macro simulated_charges(day) as table
select
    resource_name,
    day + to_hours(range) as usage_hour,
    'credit' as unit,
    4 + 4 * chance((resource_name, usage_hour)) as quantity,
    quantity * 0.7 as busy_quantity
from range(24), unnest(['TRANSFORMING', 'CI', 'REPORTING', 'AD_HOC', 'LOADING']) as resources(resource_name);
