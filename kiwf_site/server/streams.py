"""Server-sent events, served on the event loop with no thread and no database connection."""

import asyncio

from campaigns.live.hub import MAX_STREAMS, Hub, Stream
from campaigns.live.updates import ClientState, Subscription
from kiwf_site.server.handler import Receive, Send

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),
]
_PLAIN = (b"content-type", b"text/plain; charset=utf-8")
_TOO_MANY = f"You have {MAX_STREAMS} live pages open already. Close one of them.".encode()


async def serve_stream(
    hub: Hub, subscription: Subscription, client: ClientState, receive: Receive, send: Send
) -> None:
    if not hub.has_room_for(subscription):
        await send({"type": "http.response.start", "status": 429, "headers": [_PLAIN]})
        await send({"type": "http.response.body", "body": _TOO_MANY})
        return
    stream = hub.open(subscription, client)
    disconnect = asyncio.create_task(_close_on_disconnect(stream, receive))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        while await _send_next(stream, send):
            pass
        await send({"type": "http.response.body", "body": b""})
    finally:
        disconnect.cancel()
        hub.remove(stream)


async def _send_next(stream: Stream, send: Send) -> bool:
    """A function of its own, so that no message stays in memory while the next is awaited."""
    if (message := await stream.next_message()) is None:
        return False
    await send({"type": "http.response.body", "body": message, "more_body": True})
    return True


async def _close_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.close()
