"""An HTTP client that costs next to nothing, since it shares the machine with what it measures."""

import asyncio
import gzip
import html
import json
import re
from time import perf_counter
from urllib.parse import urlencode

from django.conf import settings

from sheets.ids import new_id

_CSRF = "b" * 32


def _request(method, path, place, body=""):
    cookies = f"{settings.CSRF_COOKIE_NAME}={_CSRF}"
    if place:
        cookies += f"; {settings.SESSION_COOKIE_NAME}={place.session}"
    lines = [f"{method} {path} HTTP/1.1", "Host: localhost", f"Cookie: {cookies}"]
    lines += [] if "/stream" in path else ["Accept-Encoding: gzip"]
    if method == "POST":
        lines += ["HX-Request: true", f"X-CSRFToken: {_CSRF}", f"Content-Length: {len(body)}"]
        lines.append("Content-Type: application/x-www-form-urlencoded")
    return "\r\n".join([*lines, "", body]).encode()


class Line:
    """One connection, kept alive."""

    def __init__(self, reader, writer):
        self._reader, self._writer, self.body = reader, writer, b""

    @classmethod
    async def to(cls, port):
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def begin(self, *request):
        self._writer.write(_request(*request))
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode().lower().split("\r\n")
        assert head[0].split()[1] in ("200", "204"), (request, head[0])
        return dict(line.split(": ", 1) for line in head[1:] if line)

    async def ask(self, *request):
        """Milliseconds until the whole answer is here."""
        began = perf_counter()
        headers = await self.begin(*request)
        self.body = await self._reader.readexactly(int(headers.get("content-length", 0)))
        return (perf_counter() - began) * 1000

    def tap(self, place, command, /, **args):
        body = urlencode({"tap": urlencode({"command": command, **args}), "key": new_id()})
        return self.ask("POST", f"{place.root}/do", place, body)

    async def chunk(self):
        size = int(await self._reader.readline(), 16)
        return (await self._reader.readexactly(size + 2))[:-2]

    def close(self):
        self._writer.close()


class Viewer:
    """An open page. It notes when each log entry arrives, and how many bytes its push took."""

    def __init__(self, place, path=None):
        self._place, self._path = place, path or place.path
        self.arrivals, self.sizes = [], []
        self._heard = asyncio.Event()

    async def load(self, line):
        await line.ask("GET", self._path, self._place)
        data = dict(
            re.findall(r'data-(stream|shown)="([^"]*)"', gzip.decompress(line.body).decode())
        )
        self._stream, self._shown = html.unescape(data["stream"]), data.get("shown", "")

    async def connect(self, port):
        """Returns the size of the first message."""
        self._line = await Line.to(port)
        await self._line.begin("GET", f"{self._stream}&shown={self._shown}", self._place)
        _, size = await self._message()
        self._listening = asyncio.create_task(self._listen())
        return size

    async def _message(self):
        text = await self._line.chunk()
        message = json.loads(text.removeprefix(b"data: "))
        self._shown = message.get("shown", self._shown)
        return message, len(text)

    async def _listen(self):
        while True:
            message, size = await self._message()
            if entries := message.get("entries"):
                self.arrivals += [perf_counter()] * len(entries)
                self.sizes.append(size)
                self._heard.set()

    async def until(self, count):
        while len(self.arrivals) < count:
            self._heard.clear()
            await asyncio.wait_for(self._heard.wait(), 300)
        return self.arrivals[count - 1]

    def close(self):
        self._listening.cancel()
        self._line.close()
