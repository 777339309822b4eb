"""Data for the page's scripts, with each value written once. A year's runs repeat most of them."""


def packed(data: object) -> dict[str, object]:
    """In `data`, each value but a list or a mapping is replaced by its place in `values`."""
    places: dict[tuple[type, object], int] = {}

    def pack(value: object) -> object:
        match value:
            case dict():
                return {key: pack(item) for key, item in value.items()}
            case list():
                return [pack(item) for item in value]
        return places.setdefault((type(value), value), len(places))

    return {"data": pack(data), "values": [value for _, value in places]}
