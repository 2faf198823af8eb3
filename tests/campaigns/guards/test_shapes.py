"""Answers of the API have every field that its OpenAPI document requires of them."""


def missing_from(value, schema, parts, at=""):
    if "$ref" in schema:
        schema = parts[schema["$ref"].rpartition("/")[2]]
    choices = [choice for choice in schema.get("anyOf", ()) if choice.get("type") != "null"]
    if choices and value is not None:
        yield from min((list(missing_from(value, c, parts, at)) for c in choices), key=len)
    if isinstance(value, list):
        for item in value:
            yield from missing_from(item, schema.get("items", {}), parts, at)
    if isinstance(value, dict):
        yield from (f"{at}.{name}" for name in schema.get("required", ()) if name not in value)
        for name in value.keys() & schema.get("properties", {}).keys():
            yield from missing_from(value[name], schema["properties"][name], parts, f"{at}.{name}")


def test_for_a_referee_and_for_a_player(world):
    document = world.ask("player", "GET", "/api/v1/openapi.json").json()
    missing, read = set(), 0
    for route, methods in document["paths"].items():
        content = methods.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        if schema := content.get("application/json", {}).get("schema"):
            path = route.format(**world.ids)
            for role in ("referee", "player"):
                response = world.ask(role, "GET", f"{path}?expression=d6&q=wren")
                if response.status_code == 200:
                    parts, read = document["components"]["schemas"], read + 1
                    missing |= set(missing_from(response.json(), schema, parts, route))

    assert missing == set()
    assert read > 40
