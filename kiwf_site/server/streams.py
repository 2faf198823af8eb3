"""Server-sent events, served on the event loop with no thread and no database connection."""

import asyncio

from campaigns.live.gzip_stream import GzipStream
from campaigns.live.hub import MAX_STREAMS, Hub, Stream
from campaigns.live.updates import Subscription
from kiwf_site.server.handler import Receive, Scope, Send

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),
]
_GZIP = (b"content-encoding", b"gzip")
_PLAIN = (b"content-type", b"text/plain; charset=utf-8")
_TOO_MANY = f"You have {MAX_STREAMS} live pages open already. Close one of them.".encode()


async def serve_stream(
    hub: Hub, subscription: Subscription, scope: Scope, receive: Receive, send: Send
) -> None:
    if not hub.has_room_for(subscription):
        await send({"type": "http.response.start", "status": 429, "headers": [_PLAIN]})
        await send({"type": "http.response.body", "body": _TOO_MANY})
        return
    gzip = GzipStream() if _accepts_gzip(scope) else None
    stream = hub.open(subscription)
    disconnect = asyncio.create_task(_close_on_disconnect(stream, receive))
    try:
        headers = [*_HEADERS, _GZIP] if gzip else _HEADERS
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        while await _send_next(stream, send, gzip):
            pass
        await send({"type": "http.response.body", "body": gzip.end() if gzip else b""})
    finally:
        disconnect.cancel()
        hub.remove(stream)


def _accepts_gzip(scope: Scope) -> bool:
    return any(name == b"accept-encoding" and b"gzip" in value for name, value in scope["headers"])


async def _send_next(stream: Stream, send: Send, gzip: GzipStream | None) -> bool:
    """A function of its own, so that no message stays in memory while the next is awaited."""
    if (message := await stream.next_message()) is None:
        return False
    body = gzip.piece(message) if gzip else message
    await send({"type": "http.response.body", "body": body, "more_body": True})
    return True


async def _close_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.close()
