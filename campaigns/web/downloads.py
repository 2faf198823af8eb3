"""Sending a zip file without holding it in memory."""

from collections.abc import Iterator
from typing import IO, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from campaigns.web.request_limits import MEGABYTE


def zip_response(request: HttpRequest, file: IO[bytes], name: str) -> HttpResponse:
    """It closes the file."""
    headers = {
        "Content-Type": "application/zip",
        "Content-Length": str(file.seek(0, 2)),
        "Content-Disposition": content_disposition_header(True, name) or "",
        # Keeps the middleware from compressing it a second time.
        "Content-Encoding": "identity",
    }
    file.seek(0)
    if isinstance(request, ASGIRequest):
        return cast(HttpResponse, StreamingHttpResponse(_chunks(file), headers=headers))
    with file:
        return HttpResponse(file.read(), headers=headers)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(MEGABYTE):
            yield chunk
