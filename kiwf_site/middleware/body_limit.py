"""How large a request's body may be, by its route and by whether its sender is signed in."""

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from campaigns.accounts.access import SIGNED_OUT
from campaigns.api.errors import error_response, is_api_request, unauthorized
from campaigns.api.requests import Token
from campaigns.web.http import TooLarge, from_htmx, status_of
from campaigns.web.request_limits import BODY_LIMITS, MEGABYTE, BodyLimit, TooFast
from rules.refusal import Refusal

DEFAULT_BYTES = 2 * MEGABYTE
# In the ASGI scope of a request whose body `server.handler` has not yet read.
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


class BodyLimitMiddleware(MiddlewareMixin):
    """Judges by Content-Length, so that it can answer a preflight, which has no body."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        size = _content_length(request)
        if size <= DEFAULT_BYTES:
            return None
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
        is_preflight = isinstance(request, ASGIRequest) and PREFLIGHT in request.scope
        return Continue(limit.max_bytes) if is_preflight else None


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


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """For a request that no view has seen."""
    if is_api_request(request):
        return error_response(refusal)
    template = "web/refusal.html" if from_htmx(request) else "web/not_taken.html"
    return render(request, template, {"refusal": refusal}, status=status_of(refusal))
