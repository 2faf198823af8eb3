"""Django under ASGI, with each request handled from end to end by one thread of a pool.

Every view here is synchronous. Django's own handler would start a thread for each request, and
cross to it and back for each middleware.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from campaigns.live.streams import Message, Receive, Send

THREADS = 32


class PooledDjango(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def handle(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        loop = asyncio.get_running_loop()
        with body:
            response = await loop.run_in_executor(self._threads, self._respond, scope, body)
        await send(_start(response))
        if isinstance(response, StreamingHttpResponse):
            await _download(response, receive, send)
        else:
            await send({"type": "http.response.body", "body": b"".join(response)})

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> Any:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        if response.streaming:
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response


def _start(response: HttpResponseBase) -> Message:
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    pairs = (*response.items(), *cookies)
    headers = [(name.encode("ascii"), value.encode("latin1")) for name, value in pairs]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


async def _download(response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
    """In a thread of its own, so that a slow reader holds none of the pool's."""
    loop, chunks = asyncio.get_running_loop(), iter(response)
    gone = asyncio.ensure_future(receive())
    thread = ThreadPoolExecutor(1, thread_name_prefix="download")
    try:
        while not gone.done():
            chunk = await loop.run_in_executor(thread, next, chunks, None)
            if chunk is None:
                break
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b""})
    finally:
        gone.cancel()
        thread.submit(response.close)
        thread.shutdown(wait=False)
