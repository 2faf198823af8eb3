"""How large a request's body may be, by its route and by whether its sender is signed in."""

from collections.abc import Callable
from dataclasses import dataclass

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from campaigns.api.asking import Token
from campaigns.api.refusals import TooLarge, for_the_api, not_let_in
from campaigns.keeping import checking
from campaigns.pages.pace import TooFast
from kiwf_site.middleware.refusals import refusal_response
from sheets import pictures
from sheets.imports import limits

MEGABYTE = 1_000_000
DEFAULT_BYTES = 2 * MEGABYTE
# In the ASGI scope of a request whose body `server.body_limit` has not yet read.
PREFLIGHT = "kiwf.preflight"


class Continue(HttpResponse):
    """The answer to a preflight that passes: read on, up to `limit` bytes. It is never sent."""

    status_code = 204

    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit


@dataclass(frozen=True)
class Cap:
    most: int
    sentence: str


# Room for 10 MB in Base64 or with escapes. The view refuses more than 10 MB of content itself.
WITH_A_FILE = 16 * MEGABYTE

DEFAULT_CAP = Cap(
    DEFAULT_BYTES, f"That is too much to send at once: at most {DEFAULT_BYTES // MEGABYTE} MB."
)
_COMMAND = Cap(WITH_A_FILE, f"The body can be at most {WITH_A_FILE // MEGABYTE} MB.")
_IMPORT = Cap(WITH_A_FILE, f"That {limits.TOO_LARGE}")
_PICTURE = Cap(WITH_A_FILE, pictures.TOO_LARGE)
_ARCHIVE = Cap(
    checking.LARGEST + MEGABYTE, f"An archive can be at most {checking.LARGEST // MEGABYTE:,} MB."
)

# By the route's name.
CAPS = {
    "api:give_command": _COMMAND,
    "import": _IMPORT,
    "new_random_table": _IMPORT,
    "edit_random_table": _IMPORT,
    "preview_random_table": _IMPORT,
    "card_picture": _PICTURE,
    "add_page_picture": _PICTURE,
    "import_archive": _ARCHIVE,
    "api:import_archive": _ARCHIVE,
}

_SIGNED_OUT = "You are signed out. Sign in again in another tab, then try once more."


def limit_body_size(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Judges by Content-Length, so that it can answer a preflight, which has no body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size = _content_length(request)
        if size <= DEFAULT_CAP.most:
            return get_response(request)
        cap = _cap_of(request)
        if size > cap.most:
            return refusal_response(request, TooLarge(cap.sentence))
        if for_the_api(request):
            try:
                if not Token()(request):
                    return not_let_in(request)
            except TooFast as refusal:
                return refusal_response(request, refusal)
        elif not request.user.is_authenticated:
            return refusal_response(request, TooLarge(_SIGNED_OUT))
        if isinstance(request, ASGIRequest) and PREFLIGHT in request.scope:
            return Continue(cap.most)
        return get_response(request)

    return middleware


def _content_length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0


def _cap_of(request: HttpRequest) -> Cap:
    try:
        name = resolve(request.path_info).view_name
    except Resolver404:
        return DEFAULT_CAP
    return CAPS.get(name, DEFAULT_CAP) if request.method == "POST" else DEFAULT_CAP
