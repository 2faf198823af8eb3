"""Reporting a reverse proxy that `KIWF_PROXIES` does not list."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)


def report_untrusted_proxies(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Its visitors would otherwise be redirected to HTTPS for ever, with no explanation."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.is_secure() or request.headers.get("X-Forwarded-Proto") != "https":
            return get_response(request)
        sentence = f"If {request.META.get('REMOTE_ADDR')} is your proxy, add it to KIWF_PROXIES."
        logger.error(sentence)
        return HttpResponse(f"{sentence}\n", status=502, content_type="text/plain")

    return middleware
