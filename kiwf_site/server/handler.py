"""Django's request handler, with each request run from end to end by one thread of a pool.

Every view here is synchronous. Django's own ASGI handler would start a thread for each request,
and switch to it and back for each middleware. A WSGI adapter would let a slow client hold one.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from kiwf_site.middleware.body_limit import DEFAULT_BYTES, PREFLIGHT, Continue

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 32
_BOUNDARY = re.compile(rb';\s*boundary=(?:"[^";]*"|[^";]*)', re.IGNORECASE)


class ThreadPoolHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def respond(self, scope: Scope, receive: Receive) -> HttpResponseBase | None:
        """None if the client disconnects before the end of its body.

        Middleware runs only once the whole body has been read, to disk if need be. So a request
        that exceeds the default limit first goes to Django without its body, as a preflight, and
        `middleware.body_limit` answers with a refusal or with a higher limit.
        """
        declared = dict(scope["headers"]).get(b"content-length", b"")
        size = int(declared) if declared.isdigit() else 0
        limit, more = DEFAULT_BYTES, True
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            while more or size > limit:
                if size > limit:
                    answer = await self._preflight(scope, size)
                    if not isinstance(answer, Continue):
                        return answer
                    limit = answer.limit
                else:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body.write(message.get("body", b""))
                    size, more = body.tell(), message.get("more_body", False)
            body.seek(0)
            return await self._submit(scope, body)

    async def _submit(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        return await asyncio.wrap_future(self._threads.submit(self._respond, scope, body))

    async def _preflight(self, scope: Scope, size: int) -> HttpResponseBase:
        """Ask the middleware whether this request may have a body of this size."""
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % size))
        return await self._submit({**scope, "headers": headers, PREFLIGHT: True}, BytesIO())

    def _respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        scope = {**scope, "headers": [_without_charset(*pair) for pair in scope["headers"]]}
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        if response.streaming:
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response


def _without_charset(name: bytes, value: bytes) -> tuple[bytes, bytes]:
    """All is UTF-8. Django would take any of Python's codecs, and fail before any middleware."""
    if name != b"content-type":
        return name, value
    boundary = _BOUNDARY.search(value)
    return name, value.partition(b";")[0] + (boundary[0] if boundary else b"")


async def send_response(response: HttpResponseBase, receive: Receive, send: Send) -> None:
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    pairs = (*response.items(), *cookies)
    headers = [(name.encode("ascii"), value.encode("latin1")) for name, value in pairs]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    if isinstance(response, StreamingHttpResponse):
        await _send_download(response, receive, send)
    else:
        await send({"type": "http.response.body", "body": b"".join(response)})


async def _send_download(response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
    """In a thread of its own, so that a slow reader holds none of the pool's."""
    loop, chunks = asyncio.get_running_loop(), iter(response)
    disconnect = asyncio.ensure_future(receive())
    thread = ThreadPoolExecutor(1, thread_name_prefix="download")
    try:
        while not disconnect.done():
            chunk = await loop.run_in_executor(thread, next, chunks, None)
            if chunk is None:
                break
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b""})
    finally:
        disconnect.cancel()
        thread.submit(response.close)
        thread.shutdown(wait=False)
