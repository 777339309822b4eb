"""The checker of Snowflake's SQL, and how the emulator uses it."""

import pytest
from snowflake.connector.errors import ProgrammingError

from emulators.snowflake_sql.check import check
from emulators.snowflake_sql.errors import InvalidStatementError
from harness.snowflake_sql import Checker

TABLES = {
    "T": [
        ("ID", "number"),
        ("NAME", "text"),
        ("D", "date"),
        ("TS", "timestamp"),
        ("OK", "boolean"),
    ],
    "U": [("ID", "number"), ("COST", "number"), ("DOC", "variant")],
}
MERGE = "merge into t using u on t.id = u.id"

# {statement: what the error says}
INVALID = {
    # Names
    "select missing from t": "unknown column",
    'select "name" from t': "unknown column",
    "select u.name from t, u": "unknown column",
    "select later + 1 as a, id as later from t": "unknown column",
    "select id from t join u on t.id = u.id": "ambiguous column",
    "select a from (select 1 as a, 2 as a)": "ambiguous column",
    "select t.id from t as a": "unknown table alias",
    "select x.* from t": "unknown table alias",
    "select 1 from t, t": "duplicate table alias",
    "select 1 from missing": "unknown table",
    "with a as (select * from b), b as (select 1 as n) select * from a": "unknown table",
    "select id as start from t": "reserved word",
    "select 1 from t as sample": "reserved word",
    "with rows as (select 1 as n) select 1": "reserved word",
    "select id as größe from t": "needs quotes",
    # Grouping and windows
    "select name, count(*) from t": "neither grouped",
    "select name, id from t group by 1": "neither grouped",
    "select lower(name) as id from t group by id": "neither grouped",
    "select sum(id) over () from t group by name": "neither grouped",
    "select name from t group by name order by id": "neither grouped",
    "select name from t group by 2": "no column has this position",
    "select distinct name from t order by id": "DISTINCT can be ordered",
    "select sum(id) as total from t where total > 1": "no aggregate",
    "select sum(max(id)) from t": "no aggregate",
    "select row_number() over () from t": "needs ORDER BY",
    "select sum(id) over (rows unbounded preceding) from t": "needs ORDER BY",
    "select count(distinct id) over (order by d) from t": "no ORDER BY",
    "select median(id) over (order by d) from t": "no ORDER BY",
    "select sum(id) over (order by d groups 1 preceding) from t": "window frame",
    "select lag(id) from t": "needs OVER",
    "select percentile_cont(0.5) from t": "needs WITHIN GROUP",
    "select listagg(distinct name) within group (order by id) from t": "same order",
    "select id from t qualify id = 1": "QUALIFY needs",
    # Unions and subqueries
    "select id, name from t union all select id from u": "different widths",
    "select * from t union all select * from u": "different widths",
    "select id from t union all select d from t": "cannot mix date and number",
    "select id from t except all select id from u": "only UNION takes ALL",
    "select (select id, cost from u)": "one column",
    "select (select max(cost) from u where u.id = t.id) from t": "outside WHERE",
    "select 1 from t where id = (select cost from u where u.id = t.id)": "many rows",
    "select 1 from t where exists (select 1 from u where u.id = t.id limit 1)": "LIMIT",
    # Functions and types
    "select epoch_ms(ts) from t": "not a listed function",
    "select string_agg(name, ',') from t": "not a listed function",
    "select if(ok, 1, 2) from t": "not a listed function",
    "select split_part(name, '.') from t": "number of arguments",
    "select coalesce(id) from t": "number of arguments",
    "select log(id) from t": "number of arguments",
    "select sum(ok) from t": r"does not take \(boolean\)",
    "select try_to_number(id) from t": r"does not take \(number\)",
    "select date_trunc(d, month) from t": "date part",
    "select date_part(millisecond, ts) from t": "date part",
    "select regexp_substr(name, 'a.*?b') from t": "POSIX",
    "select regexp_like(name, '(?i)a') from t": "POSIX",
    "select coalesce(id, name) from t": "cannot mix",
    "select case when ok then d else 0 end from t": "cannot mix",
    "select 1 from t where d > 5": "cannot mix",
    "select 1 from t where name": "condition cannot be text",
    "select ts - ts from t": "no arithmetic",
    "select name[1] from t": "cannot index text",
    "select cast(d as bigint) from t": "cannot cast",
    "select try_cast(id as bigint) from t": "TRY_CAST takes text",
    "select cast(id as hugeint) from t": "not a listed type",
    "select id::int8 from t": "not a listed type",
    "select name::json from t": "not a listed type",
    "select name::int[] from t": "nested type",
    "select id::decimal(39, 2) from t": "out of range",
    "select id::bigint(10) from t": "no precision",
    "select 1 from t, lateral flatten(input => name)": "cannot flatten text",
    "select 1 from t, lateral flatten()": "wrong arguments",
    # DuckDB's syntax
    "from t": "starts with FROM",
    "select count(*) filter (where ok) from t": "Filter",
    "select distinct on (id) name from t": "`on` in Distinct",
    "select listagg(name order by id) from t": "not a listed expression",
    "select 1 from t semi join u on t.id = u.id": "not a listed join",
    "select 1 from t, unnest([1, 2])": "Unnest",
    "select 1 from range(3)": "source of rows",
    "select sum(id) over w from t window w as (order by d)": "syntax error",
    "select name.lower() from t": "Dot",
    "select 1 from t where id == 1": "operator",
    "select 1 from t where ok is true": "only NULL",
    "select name from t group by name, order by 1": "comma",
    "select 1 from t where id in (1, 2,)": "comma",
    "select 1 from t where id in ()": "empty list",
    "select id as 'n' from t": "not listed syntax",
    "select 1 from t limit 1 + 1": "LIMIT takes",
    "select 1; select 2": "one statement",
    "select 'open": "syntax error",
    # Writes
    "create table n as select t.id, u.id from t, u": "duplicate column",
    "create view n as select * from t, u": "duplicate column",
    "create table n as select id + 1 from t": "has no name",
    "create view n (a, b) as select id from t": "2 names for 1 columns",
    "create or replace table if not exists n as select id from t": "OR REPLACE",
    "create table n (a int8)": "not a listed type",
    "alter table t add column name varchar": "duplicate column",
    "alter table t add column a bigint, b blob": "not a listed type",
    "insert into t (id, name) values (1)": "1 values for 2 columns",
    "insert into t by name select 1 as id": "by_name",
    "update t set missing = 1": "unknown column",
    "update t set d = id": "cannot write number",
    "delete from t where missing": "unknown column",
    "update t set id = 1 returning id": "returning",
    f"{MERGE} when matched then update set id = id": "ambiguous column",
    f"{MERGE} when not matched then insert (id) values (t.id)": "unknown table alias",
    f"{MERGE} when matched then delete when matched and ok then delete": "unreachable",
    f"{MERGE} when not matched by source then delete": "`source`",
    f"{MERGE} when matched then do nothing": "not a listed action",
}

VALID = [
    'select id + 1 as a, a * 2 as "start", "NAME", from t where a > 0 order by "start" limit 1',
    "select id, t.name, cost from t left join u using (id)",
    "select * from t join u using (id) union all select *, 1, null from t order by id",
    "select lower(name) as low, count(*) as n from t group by low having n > 1 order by 2",
    "select (t.id + 1) * 2, max(name) as name from t group by id + 1 order by name",
    "select name, sum(id) from t group by all",
    "select name, sum(sum(id)) over (order by name rows unbounded preceding) from t group by 1",
    "select id from t qualify row_number() over (partition by name order by ts desc) = 1",
    "select distinct lower(name) from t order by lower(name)",
    "select null as a union all select null union all select d from t",
    "select (select max(cost) from u) from t where id in (select id from u)",
    "select 1 from t where not exists (select 1 from u where u.id = t.id)",
    "select 1 from t where id = (select max(cost) from u where u.id = t.id)",
    "with recursive r (n) as (select 1 union all select n + 1 from r where n < 9) select n from r",
    "select a, b from (values (1, date '2026-01-31'), (2, null)) as given (a, b)",
    "select f.value::varchar, f.index from t, lateral flatten(input => split(name, ',')) as f",
    "select value from table(flatten(array_generate_range(1, 3)))",
    "select doc['a']::varchar, array_size(doc), to_json(object_construct('a', id)) from u",
    "select median(id), stddev(id), percentile_cont(0.9) within group (order by id) from t",
    "select listagg(distinct name, ',') within group (order by name), count(distinct id) from t",
    "select min_by(name, ts), max_by(name, ts), count_if(ok), boolor_agg(ok) from t",
    "select percentile_cont(0.5) within group (order by id) over (partition by name), d from t",
    "select first_value(name) ignore nulls over (order by ts), lag(d, 1) over (order by d) from t",
    "select ln(id), exp(id), power(id, 2), sign(id), ceil(id), id % 2, -id from t",
    "select dateadd(day, 1, d) - d, last_day(d, 'year'), dayofweekiso(d) from t group by d",
    "select lpad(to_varchar(id), 2, '0') || id, try_to_number(name, 10, 2) from t",
    r"select regexp_replace(name, '\\(?[*?]+', ''), regexp_count(name, $$\d+$$) from t",
    "select 1 from t where ts between '2026-01-01' and current_date",
    "select 1 from t where name not like '!_' escape '!'",
    "select case id when 1 then 'a' end, try_cast(name as double precision), d is not null from t",
    "create or replace transient table n copy grants as (select id from t)",
    """create or replace secure view n ("A" comment 'It''s', "B") copy grants as (select 1, 2)""",
    "alter table t add column a decimal(38, 18), b timestamp_ntz",
    "insert into t (id, d) values (1, '2026-01-31'), (2, null)",
    "update t set id = cost, ok = true from u where t.id = u.id",
    "delete from t where id in (select id from u)",
    f"""{MERGE} when matched and ok then delete when matched then update set id = cost
        when not matched and cost > 0 then insert (id) values (id)""",
]


@pytest.mark.parametrize("sql", INVALID)
def test_an_invalid_statement_is_refused(sql):
    with pytest.raises(InvalidStatementError, match=INVALID[sql]):
        check(sql, TABLES)


@pytest.mark.parametrize("sql", VALID)
def test_a_valid_statement_is_accepted(sql):
    check(sql, TABLES)


def test_a_shape_is_checked_once_and_again_when_its_table_changes():
    checker = Checker()
    for schema, day in ("s0000000a", "2026-01-01"), ("s0000000b", "2026-01-02"):
        table = f"db.{schema}_cost_attribution.t"
        checker.check_if_ours(f"create table {table} as select date '{day}' as d /* {day} */")
        checker.check_if_ours(f"select d from {table}")
    assert len(checker.seen) == 2

    checker.check_if_ours(f"create table if not exists {table} as select 1 as n")
    checker.check_if_ours(f"select d from {table}")
    checker.check_if_ours(f"create or replace table {table} as select 1 as n")
    with pytest.raises(InvalidStatementError, match="unknown column"):
        checker.check_if_ours(f"select d from {table}")


def test_a_users_statement_is_not_judged_but_its_table_is_known():
    checker = Checker()
    checker.check_if_ours("create table db.shop.odd as select epoch_ms(1) as n")
    checker.check_if_ours("create table db.shop.history as select 1 as n")
    checker.check_if_ours("create table db.cost_attribution.t as select n from db.shop.history")


@pytest.mark.engines("snowflake")
def test_a_statement_that_only_the_emulator_runs_fails_the_test(new_project):
    model = "{{ config(alias='cost_attribution__probe') }} select strlen('a') as n"
    project = new_project({"models/probe.sql": model}, models=False)
    with pytest.raises(InvalidStatementError, match="strlen is not a listed function"):
        project.dbt("run")


@pytest.mark.engines("snowflake")
@pytest.mark.parametrize("quotient", ["1 / n", "1.5 / n::double", "0 / n", "mod(1, n)", "1.5 % n"])
def test_a_division_by_zero_fails(engine, quotient):
    with pytest.raises(ProgrammingError, match="Division by zero"):
        engine.fetch(f"select {quotient} from (values (1), (0)) as given (n)")


@pytest.mark.engines("snowflake")
def test_a_guarded_division_does_not_fail(engine):
    quotients = "1 / nullif(n, 0), case when n > 0 then 1 / n end, div0(1, n), null / n"
    _, rows = engine.fetch(f"select {quotients} from (values (2), (0)) as given (n) order by n")
    assert rows == [(None, None, 0, None), (0.5, 0.5, 0.5, None)]


@pytest.mark.engines("snowflake")
def test_a_number_is_the_same_instant_in_any_session_zone(engine):
    engine.fetch("alter session set timezone = 'America/Los_Angeles'")
    try:
        instant = "cast('1970-01-01 00:00:01+00:00' as timestamp_ltz)"
        assert engine.fetch(f"select to_timestamp_ltz(1000, 3) = {instant}")[1] == [(True,)]
    finally:
        engine.fetch("alter session set timezone = 'UTC'")
