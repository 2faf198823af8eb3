"""HTTP status codes of refusals, and helpers for htmx, origins and redirects."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from campaigns.web import network
from rules.refusal import Forbidden, NotFound, Refusal, Stale

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_PROXY_HEADERS = (
    "Forwarded",
    "Via",
    "X-Forwarded-For",
    "X-Forwarded-Host",
    "X-Forwarded-Proto",
    "X-Real-IP",
    "CF-Connecting-IP",
)


class Unreadable(Refusal):
    """The body or the query is not in a form that can be checked at all."""


class TooLarge(Refusal):
    """The body is longer than its route takes."""


class TooManyRequests(Refusal):
    """A rate limit was reached."""


_STATUSES = {
    Unreadable: 400,
    Forbidden: 403,
    NotFound: 404,
    Stale: 409,
    TooLarge: 413,
    TooManyRequests: 429,
}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(refusal, kind)), 422)


def origin(request: HttpRequest) -> str:
    """The start of a link that is meant for another device."""
    if settings.KIWF_URL:
        return str(settings.KIWF_URL)
    here = f"{request.scheme}://{request.get_host()}"
    if not is_loopback(here):
        return here
    adapter = network.adapter_for_phones()
    return adapter.url if adapter else network.public_url() or here


def is_loopback(address: str) -> bool:
    return urlsplit(address).hostname in LOOPBACK


def is_proxied(request: HttpRequest) -> bool:
    return any(name in request.headers for name in _PROXY_HEADERS)


def from_this_computer(request: HttpRequest) -> bool:
    """Whether a browser on the laptop itself seems to be asking. It never stands for a sign-in.

    A tunnel's visitors come from the laptop too, and so does a hostile page that uses DNS
    rebinding, but neither's browser asks for it by its own address.
    """
    if not settings.KIWF_PHONES or is_proxied(request):
        return False
    here = f"http://{request.get_host()}"
    adapter = network.adapter_for_phones()
    own = {*LOOPBACK, adapter.ip} if adapter else LOOPBACK
    ends = {request.META.get("REMOTE_ADDR"), urlsplit(here).hostname}
    return ends <= own and request.headers.get("Origin", here) == here


def from_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def from_run(request: HttpRequest) -> bool:
    """An editor that was opened in the middle of play leads straight back to it."""
    return request.GET.get("from") == "run"


def redirect_page(request: HttpRequest, url: str) -> HttpResponse:
    """A whole new page, also when htmx asked."""
    return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)


def from_script(request: HttpRequest) -> bool:
    return from_htmx(request) or request.headers.get("Accept") == "text/event-stream"


def posted(request: HttpRequest) -> QueryDict | None:
    """What binds a Django form: nothing, unless the form was submitted."""
    return request.POST if request.method == "POST" else None
