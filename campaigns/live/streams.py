"""Server-sent events, streamed from outside Django.

A Django view that streams holds a thread and a database connection for as long as it lasts. So the
view only checks the request and answers with a header, and this wrapper takes over from there.
"""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from types import FrameType
from typing import Any

from django.http import HttpResponse
from pydantic import TypeAdapter

from campaigns.live.hub import MOST_STREAMS, Hub, Stream
from campaigns.live.squeezing import Squeezer
from campaigns.live.updates import Watch

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

HANDOVER = "x-kiwf-watch"
_WATCH = TypeAdapter(Watch)
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-content-type-options", b"nosniff"),
    (b"x-accel-buffering", b"no"),
]
_GZIP = (b"content-encoding", b"gzip")
_PLAIN = (b"content-type", b"text/plain; charset=utf-8")
_TOO_MANY = f"You have {MOST_STREAMS} live pages open already. Close one of them.".encode()


def hand_over(watch: Watch) -> HttpResponse:
    return HttpResponse(status=204, headers={HANDOVER: _WATCH.dump_json(watch).hex()})


class Streams:
    """`chores` run for as long as the server does."""

    def __init__(self, django: App, *chores: Callable[[], Awaitable[None]]) -> None:
        self._django = django
        self._hub = Hub()
        self._chores = (self._hub.listen, self._hub.beat, *chores)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        watch: Watch | None = None

        async def unless_handed_over(message: Message) -> None:
            nonlocal watch
            for name, value in message.get("headers", ()):
                if name.decode().lower() == HANDOVER:
                    watch = _WATCH.validate_json(bytes.fromhex(value.decode()))
            if watch is None:
                await send(message)

        await self._django(scope, receive, unless_handed_over)
        if watch is None:
            return
        if self._hub.has_room_for(watch):
            await self._stream(watch, receive, send, Squeezer() if _takes_gzip(scope) else None)
        else:
            await send({"type": "http.response.start", "status": 429, "headers": [_PLAIN]})
            await send({"type": "http.response.body", "body": _TOO_MANY})

    async def _stream(
        self, watch: Watch, receive: Receive, send: Send, squeezer: Squeezer | None
    ) -> None:
        stream = self._hub.open(watch)
        leaving = asyncio.create_task(_close_on_disconnect(stream, receive))
        try:
            headers = [*_HEADERS, _GZIP] if squeezer else _HEADERS
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while await _pass_on(stream, send, squeezer):
                pass
            await send({"type": "http.response.body", "body": squeezer.end() if squeezer else b""})
        finally:
            leaving.cancel()
            self._hub.forget(stream)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        running = [asyncio.ensure_future(chore()) for chore in self._chores]
        if threading.current_thread() is threading.main_thread():
            for stop in (signal.SIGINT, signal.SIGTERM):
                handler = partial(self._shut, asyncio.get_running_loop(), signal.getsignal(stop))
                signal.signal(stop, handler)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})

    def _shut(
        self, loop: asyncio.AbstractEventLoop, then: object, number: int, frame: FrameType | None
    ) -> None:
        """The server waits for open responses before it stops, and a stream never ends unasked."""
        loop.call_soon_threadsafe(self._hub.shut)
        if callable(then):
            then(number, frame)


def _takes_gzip(scope: dict[str, Any]) -> bool:
    return any(name == b"accept-encoding" and b"gzip" in value for name, value in scope["headers"])


async def _pass_on(stream: Stream, send: Send, squeezer: Squeezer | None) -> bool:
    """A function of its own, so that no message is held while the next is waited for."""
    if (message := await stream.next_message()) is None:
        return False
    body = squeezer.piece(message) if squeezer else message
    await send({"type": "http.response.body", "body": body, "more_body": True})
    return True


async def _close_on_disconnect(stream: Stream, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.close()
