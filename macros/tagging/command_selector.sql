{#
    The selection in a dbt command line, or none.

    dbt joins the arguments with spaces, so the text of `--vars` cannot be told from options
    that follow it. Anything that could be part of such text is left out, with the whole selector.
#}
{% macro ca_command_selector(command_line, command) %}
    {# Under dbtRunner the line is the host program's. In dbt's own, only its global options precede the command. #}
    {% set global = '--(?:no-)?(?:cache|debug|defer|fail|favor|indirect|introspect|log|partial|populate|print|profile|project|quiet|record|send|show|state|static|target|use-|version|warn|write)[a-z-]*' %}
    {% set line = modules.re.fullmatch(
        '(?s)\\S+(?: (?:-[dqx]|' ~ global ~ '(?:[= ][^-\\s]\\S*)??))* (?:source |docs )?' ~ command ~ ' (.*)', command_line
    ) %}
    {% set prefixes = {'-s': '', '--select': '', '-m': '', '--model': '', '--models': '', '--selector': 'selector:', '--exclude': ''} %}
    {% set state = namespace(option='', after_free_text=false) %}
    {% set included, excluded = [], [] %}

    {% for written in (line[1].split() if line else []) %}
        {% for word in (written.split('=', 1) if written[:2] == '--' else [written]) if word %}
            {% if word[0] == '-' %}
                {% set state.option = word %}
                {% if word in ('--vars', '--args', '--inline', '--inline-direct', '--sql') %}
                    {% set state.after_free_text = true %}
                {% elif word in prefixes and state.after_free_text %}
                    {% do return(none) %}
                {% endif %}
            {% elif state.option in prefixes %}
                {% do (excluded if state.option == '--exclude' else included).append(prefixes[state.option] ~ word) %}
            {% elif not state.option %}
                {% do return(none) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return((included + (['--exclude'] + excluded if excluded else [])) | join(' ') or none) %}
{% endmacro %}
