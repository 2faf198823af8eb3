"""Handing over a file that was written to disk first, so that no transaction waits on a phone."""

from collections.abc import Callable, Iterator
from tempfile import TemporaryFile
from typing import IO, cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header

from campaigns.accounts.selectors.viewer import viewer_for
from campaigns.archives.commands.erasure import erase_removed
from campaigns.archives.file_names import file_name
from campaigns.engine.db import transactions
from campaigns.engine.history import grace_cutoff
from campaigns.engine.viewer import Viewer

_CHUNK = 256 * 1024

# Writes a zip of what a viewer may have, and returns what to call it.
Writer = Callable[[Viewer, IO[bytes]], str]


def download(request: HttpRequest, viewer: Viewer, write: Writer) -> HttpResponse:
    erase_removed(viewer.member.campaign, before=grace_cutoff())
    file = TemporaryFile()  # noqa: SIM115  The response closes it.
    try:
        with transactions.read_snapshot():
            # Read again, so that the campaign's own row is of the same moment as the rest.
            name = write(viewer_for(viewer.member.account, viewer.campaign_id), file)
    except BaseException:
        file.close()
        raise
    headers = {
        "Content-Type": "application/zip",
        "Content-Length": str(file.seek(0, 2)),
        "Content-Disposition": content_disposition_header(True, f"{file_name(name)}.zip") or "",
        # Keeps the middleware from packing it a second time.
        "Content-Encoding": "identity",
    }
    file.seek(0)
    if isinstance(request, ASGIRequest):
        return cast(HttpResponse, StreamingHttpResponse(_chunks(file), headers=headers))
    with file:
        return HttpResponse(file.read(), headers=headers)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        while chunk := file.read(_CHUNK):
            yield chunk
