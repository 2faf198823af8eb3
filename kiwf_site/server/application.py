"""The ASGI application. Django answers every request, and streams are then served outside it."""

import asyncio
import signal
import threading
from collections.abc import Awaitable, Callable
from functools import partial
from types import FrameType

from campaigns.live.hub import Hub
from campaigns.live.updates import AuthorisedStream
from kiwf_site.server.handler import Receive, Scope, Send, ThreadPoolHandler, send_response
from kiwf_site.server.streams import serve_stream


class Application:
    def __init__(self, *background_tasks: Callable[[], Awaitable[None]]) -> None:
        self._django = ThreadPoolHandler()
        self._hub = Hub()
        self._background_tasks = (self._hub.listen, self._hub.heartbeat, *background_tasks)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        response = await self._django.respond(scope, receive)
        if isinstance(response, AuthorisedStream):
            subscription, client = response.subscription, response.client_state
            # Or each of thousands of open streams would keep one in memory.
            del response
            await serve_stream(self._hub, subscription, client, receive, send)
        elif response is not None:
            await send_response(response, receive, send)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        running = [asyncio.ensure_future(task()) for task in self._background_tasks]
        if threading.current_thread() is threading.main_thread():
            loop = asyncio.get_running_loop()
            for stop in (signal.SIGINT, signal.SIGTERM):
                signal.signal(stop, partial(self._close_streams, loop, signal.getsignal(stop)))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})

    def _close_streams(
        self, loop: asyncio.AbstractEventLoop, then: object, number: int, frame: FrameType | None
    ) -> None:
        """Uvicorn waits for open responses before it stops, and a stream never ends by itself."""
        loop.call_soon_threadsafe(self._hub.shutdown)
        if callable(then):
            then(number, frame)
