"""How large a request's body may be, by its route and by whether its sender is signed in."""

from collections.abc import Callable
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from campaigns.api.asking import Token
from campaigns.api.refusals import TooLarge, for_the_api, not_let_in
from campaigns.guards.answering import turn_away
from campaigns.guards.capping import ASKING, GRANTED, MEGABYTE, ORDINARY_BYTES
from campaigns.keeping import checking
from campaigns.pages.pace import TooFast
from sheets import pictures
from sheets.imports import limits


@dataclass(frozen=True)
class Cap:
    most: int
    sentence: str


# Room for 10 MB in Base64 or with escapes. The view refuses more than 10 MB of content itself.
WITH_A_FILE = 16 * MEGABYTE

ORDINARY = Cap(
    ORDINARY_BYTES, f"That is too much to send at once: at most {ORDINARY_BYTES // MEGABYTE} MB."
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


def within_limits(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that judges by Content-Length, and so answers `Capped` without the body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size = _declared(request)
        if size <= ORDINARY.most:
            return get_response(request)
        cap = _cap_of(request)
        if size > cap.most:
            return turn_away(request, TooLarge(cap.sentence))
        if for_the_api(request):
            try:
                if not Token()(request):
                    return not_let_in(request)
            except TooFast as refusal:
                return turn_away(request, refusal)
        elif not request.user.is_authenticated:
            return turn_away(request, TooLarge(_SIGNED_OUT))
        if ASKING in request.headers:
            return HttpResponse(status=204, headers={GRANTED: str(cap.most)})
        return get_response(request)

    return middleware


def _declared(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0


def _cap_of(request: HttpRequest) -> Cap:
    try:
        name = resolve(request.path_info).view_name
    except Resolver404:
        return ORDINARY
    return CAPS.get(name, ORDINARY) if request.method == "POST" else ORDINARY
