-- One row per team and cost center, however it is spelled, with the spelling that the marts show:
-- the project's today, else that of the settings, else one from history.
{{ ca_build_as("table") }}
{% set in_settings = [["team", ca_setting("default_team")]] %}
{% for cost_center in ca_setting("cost_centers").values() %}
    {% do in_settings.append(["cost_center", cost_center]) %}
{% endfor %}

with
    names as (
        select tag_key, spelling, 2 as preference
        from
            (
                {{ ca_literal_rows({"tag_key": "text", "spelling": "text"}, in_settings) }}
            ) as in_settings
        {% for key in ["team", "cost_center"] %}
            union all
            select
                '{{ key }}',
                {{ ca_object_text(ca_parse_object("own_tags"), key) }},
                case when is_current then 1 else 3 end
            from {{ ref("cost_attribution__archive_nodes") }}
            union all
            select '{{ key }}', {{ key }}, 2
            from {{ ref("int_cost_attribution__rule_periods") }}
            union all
            select '{{ key }}', {{ key }}, 3
            from {{ ref("int_cost_attribution__tagged_owners") }}
        {% endfor %}
    ),

    ranked as (
        select
            tag_key,
            {{ ca_name_key("spelling") }} as name_key,
            trim(spelling) as spelling,
            row_number() over (
                partition by tag_key, {{ ca_name_key("spelling") }}
                order by preference, trim(spelling) desc
            ) as place
        from names
        where spelling is not null
    )

select tag_key, name_key, spelling
from ranked
where place = 1
