"""The forms that upload a picture, and the responses that serve one."""

from base64 import b64encode
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control

from campaigns.engine.execution import execute_command
from campaigns.engine.viewer import Viewer
from campaigns.web.http import from_htmx
from rules.refusal import Refusal
from sheets.pictures import check_picture_size

_A_WEEK = 7 * 24 * 60 * 60


def uploaded_picture(
    request: HttpRequest, check_size: Callable[[int], None] = check_picture_size
) -> bytes:
    """In base 64, as a command takes it."""
    upload = request.FILES.get("picture")
    if upload is None:
        raise Refusal("Choose a picture first.", field="picture")
    check_size(upload.size or 0)
    return b64encode(upload.read())


def change_picture(
    request: HttpRequest, viewer: Viewer, command: dict[str, object], *, back: str
) -> HttpResponse:
    """Give a command with the uploaded `picture`, or with none if the form says `remove`."""
    picture = {} if "remove" in request.POST else {"picture": uploaded_picture(request)}
    execute_command(viewer.member, command | picture)
    return HttpResponse(status=204) if from_htmx(request) else redirect(back)


def picture_response(file: bytes, *, lasting: bool = False, kind: str = "webp") -> HttpResponse:
    """The browser keeps a `lasting` one, whose address must change when the picture does."""
    response = HttpResponse(file, content_type=f"image/{kind}")
    # Keeps the middleware from compressing it a second time.
    response["Content-Encoding"] = "identity"
    if lasting:
        patch_cache_control(response, private=True, max_age=_A_WEEK, immutable=True)
    return response
