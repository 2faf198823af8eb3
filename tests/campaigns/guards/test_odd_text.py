"""NUL and lone surrogates, wherever text can be sent. Nothing may fail, on either database."""

import csv
import io
import json
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.test import Client

from tests.routes import all_routes, blanks_in


@pytest.fixture
def looked_up(monkeypatch):
    """The names of the fields that views ask a query or a form for."""
    names = set()

    def spy_on(method):
        real = getattr(QueryDict, method)

        def spy(self, name, *more, **named):
            names.add(name)
            return real(self, name, *more, **named)

        monkeypatch.setattr(QueryDict, method, spy)

    for method in ("__getitem__", "__contains__", "getlist"):
        spy_on(method)
    return names


def multipart(fields):
    """The body and its type. Each field is its Content-Disposition's parameters, and its bytes."""
    parts = (b"--cut\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n" % pair for pair in fields)
    return b"".join(parts) + b"--cut--\r\n", "multipart/form-data; boundary=cut"


def failures(world, looked_up, spelled):
    """Send it in each blank of each route, and in each field that the route turns out to read."""
    for route in all_routes():
        ids = world.ids_for(route)
        path = route.format(**ids)
        role = "signed out" if route.startswith(("/sign", "/join", "/solo")) else "referee"
        for method in ("GET", "POST"):
            looked_up.clear()
            if world.ask(role, method, path, "_=").status_code == 405:
                continue
            asked = [(route.format(**ids | {name: spelled}), "") for name in blanks_in(route)]
            for name in looked_up - {"_"}:
                field = f"{name}={spelled}"
                asked.append((f"{path}?{field}", field if method == "POST" else "_="))
            for address, body in asked:
                response = world.ask(role, method, address, body)
                if response.status_code >= 500:
                    yield method, route, address[-60:], body[:20], response.exc_info[1]


def test_in_every_path_query_and_form(world, looked_up):
    assert list(failures(world, looked_up, "a%00b%ED%A0%80c")) == []


def test_the_field_is_named_and_the_rest_of_the_form_is_kept(cast):
    typed = urlencode({"name": "a\0b", "text": "A long evening’s work"})
    response = cast.player.client.post(
        f"{cast.player.root}/journal/new", typed, "application/x-www-form-urlencoded"
    )

    assert response.status_code == 422
    assert "Name holds a character that cannot be shown." in response.text
    assert "A long evening’s work" in response.text


def spoiled(value, text):
    """Copies of a JSON value, each with the text in place of one of its strings."""
    if isinstance(value, str):
        yield text
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], odd, *value[at + 1 :]] for odd in spoiled(item, text))
    elif isinstance(value, dict):
        yield value | {text: 1}
        for name, item in value.items():
            yield from (value | {name: odd} for odd in spoiled(item, text))


def test_escaped_in_json_inside_a_form_or_a_cell(world):
    root = f"/c/{world.ids['campaign']}"
    design = {
        "true_name": "A",
        "curse": {"cure": "B"},
        "properties": [{"id": "c", "name": "C", "text": "D"}],
    }
    cells = [
        ("items", "Workings (JSON)", design),
        ("monsters", "Tags", ["fey"]),
        ("monsters", "Abilities", [{"name": "Hum", "text": "Loudly", "keywords": ["song"]}]),
    ]
    card = {"kind": "item", "name": "A", "text": "B", "secret": "C", **design}
    carried = [
        (f"{root}/cards/{world.ids['card']}/edit", card),
        (f"{root}/options", {"rules": "A"}),
        (f"/c/{world.homemade.campaign_id}/builder", {"name": "A", "rules": "B"}),
    ]
    asked = []
    for text in ("a\0b", "a\ud800b"):
        for kind, heading, value in cells:
            for odd in spoiled(value, text):
                file = io.StringIO()
                csv.writer(file).writerows([("Name", heading), ("Imp", json.dumps(odd))])
                fields = {"kind": kind, "text": file.getvalue()}
                asked += [(f"{root}/import", fields)]
                asked += [(f"{root}/do", fields | {"command": "import_file"})]
        for path, value in carried:
            asked += [(path, {"began": json.dumps(odd)}) for odd in spoiled(value, text)]

    for path, fields in asked:
        response = world.ask("referee", "POST", path, urlencode(fields))
        assert response.status_code in (200, 302, 422), (path, fields, response.exc_info)
        assert "\0" not in response.text, fields


def test_escaped_twice_in_a_button(world):
    root, odd = f"/c/{world.ids['campaign']}", "a%00b%ED%A0%80c"
    taps = [f"command={odd}", f"command=note&text=a&key={odd}", f"command=note&text={odd}"]
    taps += [f"command=set_options&options.{odd}=1", f"command=roll&expression=d6&faces={odd}"]
    for tap in taps:
        refused = world.ask("referee", "POST", f"{root}/do", urlencode({"tap": tap}))
        assert refused.status_code == 422, tap
        odds = world.ask("referee", "POST", f"{root}/chances", urlencode({"_button": tap}))
        assert odds.status_code in (200, 422), tap


def test_in_a_file_name_or_a_field_name(world):
    root, ids = f"/c/{world.ids['campaign']}", world.ids
    uploads = {
        "/import": b"archive",
        f"{root}/import": b"file",
        f"{root}/cards/{ids['card']}/picture": b"picture",
        f"{root}/journal/{ids['page']}/pictures": b"picture",
        f"/c/{world.homemade.campaign_id}/builder": b"file",
    }
    names = [
        b'filename="a\0b\xed\xa0\x80.csv"',
        b"filename*=utf-7''%2B2AA-%00",
        b"filename*=hex''%41",
    ]
    for path, field in uploads.items():
        for name in names:
            file = (b'name="%s"; %s' % (field, name), b"1-3 Rats\n4-6 Bats")
            others = [(b"name*=utf-7''column.%2B2AA-%00", b"\0"), (b'name="kind"', b"tables")]
            response = world.ask("referee", "POST", path, *multipart([file, *others]))
            assert response.status_code < 500, (path, name)


def test_in_a_header_or_a_cookie(world):
    headers = ("Accept", "Accept-Language", "Authorization", "HX-Request", "Origin", "Referer")
    odd = dict.fromkeys((*headers, "X-CSRFToken", "If-None-Match"), "Bearer a\x00bí\xa0\x80")
    cookie = r'"aaaaaaaa\000\355\240\200"'
    cookies = "; ".join(f"{name}={cookie}" for name in ("kiwf_session", "kiwf_csrf", "messages"))
    root = f"/c/{world.ids['campaign']}"
    answers = {"/": 200, root: 302, "/api/v1/games": 401, "/static/a%00b": 404}
    for path, status in answers.items():
        assert world.ask("signed out", "GET", path, cookies=cookies, **odd).status_code == status
    assert world.ask("player", "GET", f"{root}/print/blank", **odd).status_code == 200
    strict = Client(enforce_csrf_checks=True, headers={**odd, "Cookie": cookies})
    assert strict.post("/sign-in").status_code == 403


def test_a_form_that_cannot_be_read_gets_a_sentence(db, client):
    crowded = client.post("/sign-in", "a=1&" * 6000, "application/x-www-form-urlencoded")
    uncut = client.post("/sign-in", "a=1", "multipart/form-data")

    assert (crowded.status_code, uncut.status_code) == (413, 400)
    assert "That form has too many fields." in crowded.text
    assert "That form could not be read." in uncut.text
