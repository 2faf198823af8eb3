import pytest
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.engine.catalogue import commands_of
from tests.campaigns.api.scripts import refusal
from tests.routes import blanks_in

POSTS = ("/campaigns", "/join", "/solo", "commands", "odds")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b'"note"',
        b"\xff\xfe{}",
        b'{"a": NaN}',
        b'{"name": "a\\u0000b"}',
        b'{"\\u0000": 1}',
        b'{"name": ["\\ud800"]}',
        b'{"\\udc00": 1}',
        pytest.param(b'{"a": ' + b"[" * 100_000, id="deep"),
        pytest.param(b'{"a": ' + b"9" * 10_000 + b"}", id="digits"),
    ],
)
def test_a_body_that_cannot_be_read(player, body):
    for path in POSTS:
        response = player.client.generic("POST", player.url(path), body, "application/json")
        assert refusal(response, 400).startswith("The body")


def test_json_is_read_whatever_it_is_called(player):
    body, kind = '{"command": "note", "text": "a&b"}', "application/x-www-form-urlencoded"
    assert player.client.post(player.url("commands"), body, kind).status_code == 200
    refusal(player.client.post(player.url("commands"), {"command": "note"}), 400)


def test_unknown_routes_and_methods(player):
    for path in ("/api/", "/api/v1", "/api/v1/", "/api/v1/docs", "/api/v1/games/", "/api/v2/games"):
        assert "no such route" in refusal(player.client.get(path), 404)
        refusal(player.client.post(path), 404)
    response = player.client.delete(player.url("commands"))
    assert refusal(response, 405) == "This route takes only GET and POST."
    assert set(response["Allow"].split(", ")) == {"GET", "POST"}


def test_what_django_itself_refuses(player):
    refusal(player.client.get("/api/v1/games", headers={"Host": "wrong.invalid"}), 400)
    crowded = player.client.get(player.url("log") + "?" + "a=1&" * 6000)
    assert refusal(crowded, 400) == "The query has too many fields."


def test_bad_arguments_are_named(player):
    assert refusal(player.post("commands", {}), 422) == "Command is needed."
    assert "no command 'fly'" in refusal(player.send("fly"), 422)
    assert player.send("note", text="Hi", colour=1).json()["field"] == "colour"
    assert player.get("log", limit="many").json() == {
        "error": "Limit must be a whole number.",
        "field": "limit",
    }
    assert refusal(player.get("cards", limit=501), 422) == "Limit can be at most 500."
    assert refusal(player.get("/odds"), 422) == "Expression is needed."


@pytest.mark.parametrize("odd", ["%00", "%ed%a0%80", "%ff", "é", "x" * 5000], ids=lambda s: s[:9])
def test_odd_ids_are_not_found(player, odd):
    paths = ["/campaigns/", "/games/", "characters/", "log/", "library/", "log?past="]
    paths += ["log?session=", "cards?past=", "odds?expression=d6&character="]
    for path in paths:
        refusal(player.client.get(player.url(path + odd)), 404)
    refusal(player.client.get(player.url(f"/odds?expression={odd}")), 422)


def test_every_route_needs_a_token_and_a_seat(cast, outsider):
    signed_in, tried = cast.referee.client, 0
    for template, methods in Client().get("/api/v1/openapi.json").json()["paths"].items():
        ids = dict.fromkeys(blanks_in(template), "x") | {"campaign": cast.campaign.id}
        path = template.format(**ids) + "?expression=d6"
        for method in map(str.upper, methods):
            response = signed_in.generic(method, path, "{}")
            assert "Send a token" in refusal(response, 401)
            assert response["WWW-Authenticate"] == "Bearer"
            if "{campaign}" in template:
                assert "no such campaign" in refusal(outsider.client.generic(method, path), 404)
                tried += 1
    assert tried >= 14


def test_a_removed_member_is_an_outsider(cast, referee, player):
    referee.do("remove_member", member=cast.player.member.id)
    refusal(player.get("log"), 404)
    assert player.read("/campaigns") == []


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.integers(-1, 7) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


@settings(
    derandomize=True,
    max_examples=80,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(data=st.data())
def test_any_arguments_get_an_answer_or_a_sentence(referee, data):
    own = referee.read()["me"]["plays"] or [referee.create("Wren")]
    command = commands_of("kiwf")[data.draw(st.sampled_from(sorted(commands_of("kiwf"))))]
    names = st.sampled_from([*command.args.model_fields, "faces", "audience", "key"])
    args = data.draw(st.dictionaries(names, VALUES, max_size=3))
    if "character" in command.args.model_fields:
        args = {"character": own[0]} | args
    response = referee.send(command.name, **args)
    assert response.status_code < 500
    assert ("entry" if response.status_code == 200 else "error") in response.json()
