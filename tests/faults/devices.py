"""A browser's part, played over plain HTTP: tapping, and keeping a page current from its stream."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlencode

import httpx

from tests.faults.documents import Document

CSRF = "c" * 32
PATIENCE_SECONDS = 30


def eventually(found):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := found()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result


def at_once(*calls):
    start = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (start.wait(), call())[1], calls))


def messages_of(response):
    """Without the heartbeats."""
    lines = (line for line in response.iter_lines() if line.startswith("data: "))
    return filter(None, (json.loads(line.removeprefix("data: ")) for line in lines))


class Device:
    def __init__(self, url, stack, cookies=None, root=""):
        # Plain HTTP needs no certificates, and they are slow to load.
        client = httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, verify=False)
        self.http, self.root, self._stack = stack.enter_context(client), root, stack
        for name, value in {"kiwf_csrf": CSRF, **(cookies or {})}.items():
            client.cookies.set(name, value, domain=client.base_url.host)

    def post(self, path, data=None, **headers):
        token = {"X-CSRFToken": self.http.cookies["kiwf_csrf"]}
        return self.http.post(path, data=data, headers=token | headers)

    def send(self, command, **args):
        data = {"tap": urlencode({"command": command, **args}, doseq=True)}
        return self.post(f"{self.root}/do", data, **{"HX-Request": "true"})

    def tap(self, command, **args):
        return self.send(command, **args).status_code

    def watch(self, **page):
        """The messages of a stream after its first, which holds the whole page that it lacks."""
        stream = self.http.stream("GET", f"{self.root}/stream", params=page)
        messages = messages_of(self._stack.enter_context(stream))
        assert next(messages)["afresh"]
        return messages

    def open(self, path=""):
        page = LivePage(self.http, self.root + path)
        self._stack.callback(page.close)
        page.follow()
        return page


class LivePage:
    """Loaded once, and from then on changed only by its stream, which it opens again if cut."""

    def __init__(self, http, path):
        self._http, self._path = http, path
        self._shown = self._load()
        self.stream = self._shown.find("taps").attributes["data-stream"]
        self.connections = 0
        self._changing, self._closed = threading.Lock(), threading.Event()
        self._socket = None
        self._reader = threading.Thread(target=self._read, daemon=True)

    def follow(self):
        self._reader.start()
        assert eventually(lambda: self.connections)

    def take(self, message):
        with self._changing:
            self._shown.take(message)

    def log(self):
        with self._changing:
            entries = self._shown.find("entries")
            return entries.text() if entries else ""

    def equals_a_reload(self):
        """Returns the log's text, so that a test can see that both are not equally wrong."""
        reloaded = self._load()

        def shown():
            with self._changing:
                return self._shown.outline(entries=len(reloaded.entries()))

        wanted = reloaded.outline()
        eventually(lambda: shown() == wanted)
        assert shown() == wanted
        return self.log()

    def close(self):
        self._closed.set()
        # Closing a socket would not wake the thread that is reading it.
        while self._reader.is_alive():
            with suppress(OSError, AttributeError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._reader.join(0.05)

    def _address(self):
        return httpx.URL(self.stream).copy_set_param("shown", self._shown.shown)

    def _load(self):
        return Document(self._http.get(self._path).raise_for_status().text)

    def _read(self):
        while not self._closed.is_set():
            with (
                suppress(httpx.TransportError),
                self._http.stream("GET", self._address()) as response,
            ):
                self._socket = response.extensions["network_stream"].get_extra_info("socket")
                for count, message in enumerate(messages_of(response)):
                    self.take(message)
                    self.connections += count == 0
            self._closed.wait(0.2)
