"""The guards that stand outside Django, against one real server."""

import json
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import chain, repeat

from campaigns.accounts import tokens
from campaigns.live.hub import MAX_STREAMS
from campaigns.models import Entry, Page
from campaigns.web.request_limits import WITH_A_FILE
from kiwf_site.middleware.body_limit import DEFAULT_BYTES
from tests.campaigns.guards.test_odd_text import multipart
from tests.campaigns.guards.world import FORM
from tests.cast import make_cast
from tests.faults.devices import CSRF, Device


def test_bodies_encodings_and_streams(server):
    cast = make_cast()
    with ExitStack() as stack:
        referee, player = (
            Device(server.url, stack, server.cookies(person), person.root)
            for person in (cast.referee, cast.player)
        )
        referee.http.headers["X-CSRFToken"] = CSRF
        bearer = {"Authorization": f"Bearer {tokens.issue(cast.referee.account, name='Tests')}"}
        commands = f"/api/v1/campaigns/{cast.campaign.id}/commands"

        refused_before_it_is_sent(server, commands, bearer)
        counted_when_it_gives_no_length(referee, commands, bearer)
        read_as_utf8_whatever_it_claims(referee)
        streams_are_counted_by_person(referee, player, stack)


def refused_before_it_is_sent(server, commands, bearer):
    def declaring(size, path, headers):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
            connection.request("POST", path, headers={"Content-Length": size, **headers})
            response = connection.getresponse()
            return response.status, response.read().decode()

    status, page = declaring(DEFAULT_BYTES + 1, "/sign-in", {})
    assert (status, "at most 2 MB" in page) == (413, True)
    status, page = declaring(DEFAULT_BYTES + 1, "/import", {})
    assert (status, "You are signed out." in page) == (413, True)
    assert declaring(DEFAULT_BYTES + 1, commands, {})[0] == 401
    status, answer = declaring(WITH_A_FILE + 1, commands, bearer)
    assert (status, json.loads(answer)) == (413, {"error": "The body can be at most 16 MB."})


def counted_when_it_gives_no_length(referee, commands, bearer):
    def padded(megabytes):
        note = b'{"command": "note", "text": "Whole"}'
        body = chain(repeat(b" " * 1_000_000, megabytes), [note])
        return referee.http.post(commands, content=body, headers=bearer)

    taken = padded(15)
    assert taken.status_code == 200
    assert Entry.objects.get(id=taken.json()["entry"]).command == "note"
    assert padded(17).status_code == 413


def read_as_utf8_whatever_it_claims(referee):
    claims = ("charset=utf-7", "charset=unicode_escape", "charset=hex", "a*=none''%41")
    text = r"+2AA- \ud800 é"
    for claim in claims:
        body, kind = multipart([(b'name="name"', claim.encode()), (b'name="text"', text.encode())])
        sent = referee.http.post(
            f"{referee.root}/journal/new?q=%2B2AA-",
            content=body,
            headers={"Content-Type": f"{kind}; {claim}"},
        )
        assert sent.status_code < 400, claim
        assert Page.objects.get(name=claim).text == text
        plain = {"Content-Type": f"{FORM}; {claim}"}
        assert referee.http.post("/sign-in", content="a=%41", headers=plain).status_code == 422


def streams_are_counted_by_person(referee, player, stack):
    def stream(device):
        asked = device.http.stream("GET", f"{device.root}/stream", params={"page": "log"})
        return stack.enter_context(asked)

    assert [stream(player).status_code for _ in range(MAX_STREAMS)] == [200] * MAX_STREAMS
    one_more = stream(player)
    assert one_more.status_code == 429
    assert one_more.read() == b"You have 50 live pages open already. Close one of them."
    assert stream(referee).status_code == 200
