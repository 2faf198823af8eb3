"""A stand-in for Discord on loopback, which is the only place that these tests send anything."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.server import Server

CODE = "s3cret-W3bhook_code"


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/42/{CODE}"
        # (status, body, headers) for the next requests. After those, each is accepted.
        self.answers = []
        self.requests = []
        self.agents = set()
        self.messages = []
        self.delay = 0
        self.overlapped = False
        self.busy = threading.Lock()

    @property
    def lines(self):
        return [line for message in self.messages for line in message.split("\n")]

    def wait_for(self, words):
        eventually(lambda: any(words in message for message in self.messages))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock = self.server
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.overlapped |= mock.busy.locked()
        with mock.busy:
            mock.requests.append((self.path, sent))
            mock.agents.add(self.headers["User-Agent"])
            time.sleep(mock.delay)
            status, body, headers = mock.answers.pop(0) if mock.answers else (200, {}, {})
            if not 0 < len(sent["content"].strip().encode("utf-16-le")) <= 4000:
                status = 400
            if status == 200:
                mock.messages.append(sent["content"])
        if status is None:
            return
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@contextmanager
def mock_discord(settings):
    with MockDiscord() as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        settings.KIWF_WEBHOOK_ORIGINS = [mock.origin]
        yield mock
        mock.shutdown()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


@contextmanager
def serving(folder, discord, *flags):
    server = Server(folder, *flags, KIWF_WEBHOOK_ORIGINS=f"{discord.origin}/")
    server.start()
    try:
        yield server
    finally:
        server.stop()
    assert "Traceback" not in server.output(), server.output()
    assert CODE not in server.output()
