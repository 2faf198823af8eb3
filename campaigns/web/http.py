"""HTTP status codes of refusals, and helpers for htmx, origins and redirects."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from rules.refusal import Forbidden, NotFound, Refusal, Stale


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
    return (settings.KIWF_LAN_URL or here) if is_loopback(here) else here


def is_loopback(address: str) -> bool:
    return address.partition("://")[2].startswith(("localhost", "127.", "[::1]"))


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
