"""A proxy on loopback between a browser and the test's server, which mistreats what it carries.

It serves as a reverse proxy at `url`. As a browser's own proxy it serves `SITES`, which are plain
HTTP to another computer as far as the browser can tell. It connects to nothing but the server.
"""

import re
import select
import socket
import threading
import time
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

# Two names for one server, so that a browser can be two people.
SITES = ("http://player.test", "http://referee.test")
_SITE_NAME = re.compile(rb"(player|referee)\.test")
_HOP_BY_HOP = re.compile(rb"(connection|proxy-connection|keep-alive):", re.IGNORECASE)


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream, self.port = server.port, self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        # "carried"; "held", headers and all; "buffered", after its headers; "refused"; or "cut"
        # a second after it opens. The first three also apply to streams that are open already.
        self.streams = "carried"
        # With a status, the server is out of reach, and every request gets that.
        self.outage = None
        # So many of the next polls get no answer.
        self.polls_to_lose = 0
        # The paths that were asked for.
        self.asked = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def count(self, ending):
        return sum(path.endswith(ending) for path in self.asked)

    def close(self):
        self.outage = 502
        self.shutdown()
        self.server_close()


class _Relay(StreamRequestHandler):
    """One request to a connection."""

    rbufsize = 0

    def handle(self):
        with suppress(OSError):
            if head := list(iter(lambda: self.rfile.readline().rstrip(), b"")):
                self._answer(*head[0].decode().split()[:2], head[1:])

    def _answer(self, method, target, headers):
        proxy, address = self.server, urlsplit(target)
        if not target.startswith(("/", *(f"{site}/" for site in SITES))):
            return self._refuse(403)
        proxy.asked.append(address.path)
        is_stream = address.path.endswith("/stream")
        if proxy.outage or (is_stream and proxy.streams == "refused"):
            return self._refuse(proxy.outage or 502)
        if address.path.endswith("/poll") and proxy.polls_to_lose:
            proxy.polls_to_lose -= 1
            return self._refuse(502)
        kept = b"".join(line + b"\r\n" for line in headers if not _HOP_BY_HOP.match(line))
        # The server answers only to its own name.
        kept = _SITE_NAME.sub(b"localhost", kept)
        first = f"{method} {address._replace(scheme='', netloc='').geturl()} HTTP/1.1\r\n".encode()
        with socket.create_connection(("127.0.0.1", proxy.upstream)) as server:
            server.sendall(first + kept + b"Connection: close\r\n\r\n")
            return self._carry(server, is_stream)

    def _carry(self, server, is_stream):
        proxy, browser, began = self.server, self.connection, time.monotonic()
        waiting, has_begun = b"", False
        while not proxy.outage:
            treatment = proxy.streams if is_stream else "carried"
            if treatment == "cut" and time.monotonic() > began + 1:
                return
            for ready in select.select([browser, server], [], [], 0.05)[0]:
                if not (data := ready.recv(65536)):
                    return
                if ready is browser:
                    server.sendall(data)
                else:
                    waiting += data
            if treatment in ("carried", "cut"):
                passed = len(waiting)
            elif treatment == "buffered" and not has_begun and b"\r\n\r\n" in waiting:
                passed = waiting.index(b"\r\n\r\n") + 4
            else:
                passed = 0
            browser.sendall(waiting[:passed])
            waiting, has_begun = waiting[passed:], has_begun or passed > 0

    def _refuse(self, status):
        body = b"<p>The tunnel has no server.</p>"
        head = f"HTTP/1.1 {status} No\r\nContent-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        self.connection.sendall(head.encode() + body)
