"""How large a request's body may be, by its route and by whether its sender is signed in."""

from collections.abc import Callable

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from campaigns.accounts.access import SIGNED_OUT
from campaigns.api.errors import is_api_request, unauthorized
from campaigns.api.requests import Token
from campaigns.web.http import TooLarge
from campaigns.web.request_limits import BODY_LIMITS, MEGABYTE, BodyLimit, TooFast
from kiwf_site.middleware.refusals import refusal_response

DEFAULT_BYTES = 2 * MEGABYTE
# In the ASGI scope of a request whose body `server.body_limit` has not yet read.
PREFLIGHT = "kiwf.preflight"


class Continue(HttpResponse):
    """The answer to a preflight that passes: read on, up to `limit` bytes. It is never sent."""

    status_code = 204

    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit


DEFAULT_LIMIT = BodyLimit(
    DEFAULT_BYTES, f"That is too much to send at once: at most {DEFAULT_BYTES // MEGABYTE} MB."
)


def limit_body_size(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Judges by Content-Length, so that it can answer a preflight, which has no body."""

    def middleware(request: HttpRequest) -> HttpResponse:
        size = _content_length(request)
        if size <= DEFAULT_BYTES:
            return get_response(request)
        limit = _limit_of(request)
        if size > limit.max_bytes:
            return refusal_response(request, TooLarge(limit.sentence))
        if is_api_request(request):
            try:
                if not Token()(request):
                    return unauthorized(request)
            except TooFast as refusal:
                return refusal_response(request, refusal)
        elif not request.user.is_authenticated:
            return refusal_response(request, TooLarge(SIGNED_OUT))
        if isinstance(request, ASGIRequest) and PREFLIGHT in request.scope:
            return Continue(limit.max_bytes)
        return get_response(request)

    return middleware


def _content_length(request: HttpRequest) -> int:
    try:
        return int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return 0


def _limit_of(request: HttpRequest) -> BodyLimit:
    try:
        name = resolve(request.path_info).view_name if request.method == "POST" else None
    except Resolver404:
        return DEFAULT_LIMIT
    return next((limit for limit in BODY_LIMITS if name in limit.routes), DEFAULT_LIMIT)
