{# The first is the default: the one in which the project's nodes have lately cost most, CI apart. #}
with builds as ({% include 'plan/_builds.sql' %})

select env
from builds
where env is not null
group by env
order by coalesce(sum(case when not {% include 'plan/_is_ci.sql' %} then cost end), 0) desc, count(*) desc, env
