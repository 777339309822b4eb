{#
    The ways in which an exposure can name an asset: a whole asset_id, or the tool's own id. They are
    kept as hashes, since a URL can hold a title.
#}
{% macro ca_asset_references(exposure) %}
    {% set given = cost_attribution.ca_merged(exposure.get('meta') or {}, exposure.config.get('meta') or {}).get('asset_id') %}
    {% set names = (given if given is sequence and given is not string else [given]) if given else cost_attribution.ca_ids_in_url(exposure.get('url') or '') %}
    {% set hashes = [] %}
    {% for name in names %}
        {% do hashes.append(cost_attribution.ca_short_hash(name | string | trim | lower)) %}
    {% endfor %}
    {% do return(hashes | unique | list) %}
{% endmacro %}


{# A long id is found in any tool's URL. Metabase's are small numbers, which only their place in the path tells apart. #}
{% macro ca_ids_in_url(url) %}
    {% set path, ids = url.split('?')[0].split('://')[-1].partition('/')[2], [] %}
    {% for part in modules.re.findall('[\\w-]{12,}', path) %}
        {% do ids.extend([part, part.split('-')[-1]] if part.split('-')[-1] | length >= 12 else [part]) %}
    {% endfor %}
    {% for short_id in (modules.re.findall('[-/]([0-9A-Za-z]{22})/', path ~ '/') if 'hex.tech' in url else []) %}
        {% do ids.append(cost_attribution.ca_uuid_from_base_62(short_id)) %}
    {% endfor %}
    {% for kind in ['dashboard', 'question'] if not modules.re.search('(?i)superset|redash', url) %}
        {% for number in modules.re.findall('/' ~ kind ~ '/([0-9]+)[-/#]', '/' ~ path.strip() ~ '/') %}
            {% do ids.append('metabase:' ~ kind ~ ':' ~ number) %}
        {% endfor %}
    {% endfor %}
    {% do return(ids) %}
{% endmacro %}


{# Hex writes a project's id in base 62 in its URLs. It is multiplied out digit by digit, since dbt 2 has no integer that large. #}
{% macro ca_uuid_from_base_62(text) %}
    {% set alphabet = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz' %}
    {% set number = namespace(digits=[0] * 32, carry=0, text='') %}
    {% for letter in text %}
        {% set digits = [] %}
        {% set number.carry = alphabet.find(letter) %}
        {% for digit in number.digits %}
            {% do digits.append((digit * 62 + number.carry) % 16) %}
            {% set number.carry = (digit * 62 + number.carry) // 16 %}
        {% endfor %}
        {% set number.digits = digits %}
    {% endfor %}
    {% for digit in number.digits %}
        {% set number.text = alphabet[digit] | lower ~ ('-' if loop.index0 in (12, 16, 20, 24) else '') ~ number.text %}
    {% endfor %}
    {% do return(number.text) %}
{% endmacro %}


{# What is archived of an exposure. Its owner may be a person, so only a hash of the name is kept, to find a team of that name. #}
{% macro ca_exposure_fields(exposure) %}
    {% set owner = (exposure.get('owner') or {}).get('name') %}
    {% do return({
        'asset_references': cost_attribution.ca_asset_references(exposure) | join(','),
        'label': exposure.get('label'),
        'owner_hash': cost_attribution.ca_short_hash(owner | string | trim | lower) if owner else none,
    }) %}
{% endmacro %}
