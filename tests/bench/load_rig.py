"""What a case of the load benchmark is given: a campaign to burden, and a stopwatch on another."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

import httpx

CASES = {}

_CSRF = "b" * 32
_SEED = """
import json, sys
from kiwf_site.commands.startup import start_django
start_django()
from django.test import Client
from campaigns.accounts import tokens
from tests.bench.fight import set_up_fight

def seat(member):
    client = Client()
    client.force_login(member.account)
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    return member.campaign_id, tokens.issue(member.account, name="Bench"), cookies

fights = [set_up_fight() for _ in range(int(sys.argv[1]))]
print(json.dumps([[seat(one.member) for one in (f.referee, *f.players)] for f in fights]))
"""


def case(title):
    """Register `def run(table)`, which does its heavy part inside `with table.measure():`."""

    def register(run):
        CASES[title] = run
        return run

    return register


def seed(env, tables):
    """For each new campaign its seats, the referee's first."""
    printed = subprocess.check_output([sys.executable, "-c", _SEED, str(tables)], env=env)
    return json.loads(printed.splitlines()[-1])


class Person:
    """Paths are under the campaign's address. `client` reaches any other, and the API."""

    def __init__(self, url, campaign, token, cookies):
        self.campaign = campaign
        self.client = httpx.Client(
            base_url=url,
            cookies={**cookies, "kiwf_csrf": _CSRF},
            headers={"Authorization": f"Bearer {token}", "X-CSRFToken": _CSRF},
            timeout=900,
            trust_env=False,
        )

    def do(self, command, /, **args):
        path = f"/api/v1/campaigns/{self.campaign}/commands"
        return succeeded(self.client.post(path, json={"command": command, **args})).json()

    def get(self, path="", **sent):
        return succeeded(self.client.get(f"/c/{self.campaign}{path}", **sent))

    def post(self, path, **sent):
        """As htmx would."""
        headers = {"HX-Request": "true"}
        return succeeded(self.client.post(f"/c/{self.campaign}{path}", headers=headers, **sent))


def succeeded(response):
    assert response.status_code < 400, (response.status_code, response.text[:400])
    return response


@dataclass
class Measured:
    seconds: float = 0
    # In milliseconds.
    taps: list[float] = field(default_factory=list)
    server_megabytes: float = 0
    all_megabytes: float = 0


class Table(ExitStack):
    """A campaign of KIWF in mid-fight, with a `referee` and five `players`."""

    def __init__(self, client, pid, seats, other_table):
        super().__init__()
        people = [Person(client.base_url, *seat) for seat in (other_table[0], *seats)]
        for person in people:
            self.enter_context(person.client)
        self._tapper, self.referee, *self.players = people
        self._pid = pid
        self.measured = []

    @contextmanager
    def measure(self, part=""):
        """One row of the report. A case may measure several parts, each under its own name."""
        found, ended = Measured(), Event()
        self._tap()
        # Starts the kernel's high-water mark again from what the server holds now.
        Path(f"/proc/{self._pid}/clear_refs").write_text("5")
        with ThreadPoolExecutor(2) as threads:
            watchers = [threads.submit(w, found, ended) for w in (self._tap_until, self._weigh)]
            began = time.perf_counter()
            try:
                yield
            finally:
                found.seconds = time.perf_counter() - began
                ended.set()
        for watcher in watchers:
            watcher.result()
        found.server_megabytes = _megabytes(self._pid, "VmHWM")
        found.all_megabytes = max(found.all_megabytes, found.server_megabytes)
        self.measured.append((part, found))

    def _tap(self):
        began = time.perf_counter()
        self._tapper.post("/do", data={"tap": "command=roll&expression=2d6"})
        return (time.perf_counter() - began) * 1000

    def _tap_until(self, found, ended):
        found.taps.append(self._tap())
        while not ended.wait(0.05):
            found.taps.append(self._tap())

    def _weigh(self, found, ended):
        while not ended.wait(0.05):
            held = sum(_megabytes(pid, "VmRSS") for pid in (self._pid, *_children(self._pid)))
            found.all_megabytes = max(found.all_megabytes, held)


def _children(pid):
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            yield from listing.read_text().split()


def _megabytes(pid, measure):
    """0 once the process has ended."""
    try:
        status = Path(f"/proc/{pid}/status").read_text().splitlines()
    except OSError:
        return 0
    return sum(int(line.split()[1]) for line in status if line.startswith(measure)) / 1000
