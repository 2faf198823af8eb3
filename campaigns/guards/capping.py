"""Stopping a body that is too large while it is still on the wire.

Django reads a whole body, to disk if need be, before any middleware runs. So for one that is larger
than ordinary this wrapper first sends Django the request without it, and `sizes.within_limits`
answers with a refusal or with how much may come.
"""

import asyncio
import re
from typing import Any

from campaigns.live.streams import App, Message, Receive, Send

Scope = dict[str, Any]

MEGABYTE = 1_000_000
ORDINARY_BYTES = 2 * MEGABYTE
ASKING, GRANTED = "x-kiwf-may-i-send", "x-kiwf-most-bytes"
_BOUNDARY = re.compile(rb';\s*boundary=(?:"[^";]*"|[^";]*)', re.IGNORECASE)


class Capped:
    """`django` must drop a request whose client disconnects before the end of its body."""

    def __init__(self, django: App) -> None:
        self._django = django

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._django(scope, receive, send)
            return
        scope = {**scope, "headers": [_without_encoding(*pair) for pair in scope["headers"]]}
        most, arrived = ORDINARY_BYTES, 0

        async def allowed(size: int) -> bool:
            nonlocal most
            if most and size > most:
                most = await self._ask(scope, size, send)
            return most > 0

        async def counted() -> Message:
            nonlocal arrived
            message = await receive()
            arrived += len(message.get("body", b""))
            return message if await allowed(arrived) else {"type": "http.disconnect"}

        declared = dict(scope["headers"]).get(b"content-length", b"")
        if await allowed(int(declared) if declared.isdigit() else 0):
            await self._django(scope, counted, send)

    async def _ask(self, scope: Scope, size: int, send: Send) -> int:
        """The most that may come, or 0 once the client has been sent a refusal."""
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        headers += [(b"content-length", b"%d" % size), (ASKING.encode(), b"yes")]
        no_body: asyncio.Queue[Message] = asyncio.Queue()
        no_body.put_nowait({"type": "http.request"})
        most = 0

        async def unless_granted(message: Message) -> None:
            nonlocal most
            for name, value in message.get("headers", ()):
                if name.decode().lower() == GRANTED:
                    most = int(value)
            if not most:
                await send(message)

        await self._django({**scope, "headers": headers}, no_body.get, unless_granted)
        return most


def _without_encoding(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """All is UTF-8. Django would take any of Python's codecs, and fail before any middleware."""
    if name != b"content-type":
        return name, value
    boundary = _BOUNDARY.search(value)
    return name, value.partition(b";")[0] + (boundary[0] if boundary else b"")
