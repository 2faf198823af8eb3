"""A server that strangers can reach: behind a proxy, and without one."""

import asyncio
import io
import logging
import re
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack
from zipfile import ZipFile

import httpx
import uvicorn

from campaigns.accounts import one_time_links, tokens
from kiwf_site.logs import RedactingFormatter
from kiwf_site.server.protocol import WriteTimeoutProtocol
from tests.cast import make_cast
from tests.server import Server, environment

URL = "https://table.example"


def test_django_finds_nothing_amiss_in_hosted_mode(tmp_path):
    env = environment(tmp_path) | {"KIWF_URL": URL, "DJANGO_SETTINGS_MODULE": "kiwf_site.settings"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]

    done = subprocess.run(command, env=env, capture_output=True, text=True)

    assert done.stdout == "System check identified no issues (2 silenced).\n", done.stderr


def guesses(client, claimed):
    """How many wrong invites are heard out, each said to come from the next of these addresses."""
    answers = [client.get("/join/wrong", headers={"X-Forwarded-For": one}) for one in claimed]
    assert {answer.status_code for answer in answers} <= {404, 429}
    return sum(answer.status_code == 404 for answer in answers)


def test_without_a_proxy_nobody_chooses_their_own_address_or_host(server):
    with httpx.Client(base_url=server.url, trust_env=False, verify=False) as client:
        assert guesses(client, [f"192.0.2.{number}" for number in range(22)]) == 20
        assert client.get("/", headers={"Host": "table.example"}).status_code == 400
    assert "on the Server page, or in KIWF_URL" in server.output()


def test_behind_a_proxy(transactional_db, tmp_path):
    cast = make_cast()
    link, token = (
        one_time_links.issue(account=cast.player.account),
        tokens.issue(cast.player.account, name=""),
    )
    settings = {"KIWF_URL": URL, "KIWF_PROXIES": "127.0.0.2", "KIWF_LOG": "requests"}
    server = Server(tmp_path, "--host", "127.0.0.1", **settings)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
        stack.callback(resource.setrlimit, resource.RLIMIT_NOFILE, (soft, hard))
        server.start(afresh=True)
        stack.callback(server.stop)
        assert resource.prlimit(server.pid, resource.RLIMIT_NOFILE)[0] == min(hard, 65_536)

        def client(address):
            transport = httpx.HTTPTransport(local_address=address, verify=False)
            headers = {"Host": "table.example", "X-Forwarded-Proto": "https"}
            made = httpx.Client(base_url=server.url, transport=transport, headers=headers)
            return stack.enter_context(made)

        proxy, stranger = client("127.0.0.2"), client("127.0.0.1")
        welcome = proxy.get("/sign-in")
        assert "Secure" in welcome.headers["Set-Cookie"]
        assert welcome.headers["Strict-Transport-Security"].startswith("max-age=2592000")
        plain = proxy.get("/sign-in", headers={"X-Forwarded-Proto": "http"})
        assert plain.headers["Location"] == f"{URL}/sign-in"
        assert proxy.get("/", headers={"Host": "other.example"}).status_code == 400
        assert stranger.get("/").text == "If 127.0.0.1 is your proxy, add it to KIWF_PROXIES.\n"

        # A visitor may write what they like before the address that the proxy appends.
        assert guesses(proxy, [f"10.0.0.{number}, 192.0.2.1" for number in range(22)]) == 20
        assert guesses(proxy, ["192.0.2.2"]) == 1

        invite = f"/join/{cast.campaign.invite}"
        for path in (link, invite, f"/sign-in?next={invite}"):
            assert proxy.get(path).status_code == 200
        assert proxy.post(link).status_code == 403
        bearer = {"Authorization": f"Bearer {token}"}
        copy = proxy.get(f"/api/v1/campaigns/{cast.campaign.id}/export", headers=bearer)
        assert "manifest.json" in ZipFile(io.BytesIO(copy.content)).namelist()

    log = server.output()
    assert re.search(r"192\.0\.2\.1 GET /join/\*\*\* 429 \d+ ms", log)
    assert "Traceback" not in log
    for secret in (link.rpartition("/")[2], cast.campaign.invite, token):
        assert secret not in log


def test_a_traceback_is_logged_whole_but_for_its_secrets():
    logged_as = {
        "/enter/0a1b and /join/c2d3": "/enter/*** and /join/***",
        "/sign-in?next=%2Fjoin%2Fc2d3": "/sign-in?next=%2Fjoin%2F***",
        "/tv/abc/def/stream, from /c/abc/tv": "/tv/*** from /c/abc/tv",
        "https://discord.com/api/webhooks/1/e4-f5": "https://discord.com/api/webhooks/***",
        f"kiwf_{'ab' * 20} in kiwf_site": "kiwf_*** in kiwf_site",
        "DETAIL:  Failing row contains (1, c2d3).": "DETAIL:  Failing row contains ***",
        "DETAIL:  Key (invite)=(c2d3) already exists.": "DETAIL:  Key (invite)=***",
    }
    try:
        raise ValueError("\n".join(["", *logged_as]))
    except ValueError:
        record = logging.makeLogRecord({"msg": "At /enter/0a1b", "exc_info": sys.exc_info()})

    first, second, *rest = RedactingFormatter().format(record).splitlines()

    assert (first, second) == ("At /enter/***", "Traceback (most recent call last):")
    assert rest[-len(logged_as) :] == list(logged_as.values())


def test_a_client_that_reads_nothing_is_cut_off(monkeypatch):
    monkeypatch.setattr(WriteTimeoutProtocol, "write_timeout_seconds", 0.1)

    async def serve_one():
        cut = asyncio.Event()

        async def flood(scope, receive, send):
            await send({"type": "http.response.start", "status": 200})
            await send({"type": "http.response.body", "body": bytes(20_000_000), "more_body": True})
            while (await receive())["type"] != "http.disconnect":
                pass
            cut.set()

        config = uvicorn.Config(
            flood, http=WriteTimeoutProtocol, lifespan="off", ws="none", log_config=None
        )
        server = uvicorn.Server(config)
        with (
            socket.create_server(("127.0.0.1", 0)) as door,
            socket.create_connection(door.getsockname()) as client,
        ):
            client.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            serving = asyncio.create_task(server.serve([door]))
            await asyncio.wait([asyncio.create_task(cut.wait())], timeout=20)
            was_cut, server.should_exit = cut.is_set(), True
            await serving
        return was_cut

    assert asyncio.run(serve_one())
