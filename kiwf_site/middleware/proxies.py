"""Reporting a reverse proxy that `KIWF_PROXIES` does not list."""

import logging

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)


class UntrustedProxyMiddleware(MiddlewareMixin):
    """Its visitors would otherwise be redirected to HTTPS for ever, with no explanation."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.is_secure() or request.headers.get("X-Forwarded-Proto") != "https":
            return None
        sentence = f"If {request.META.get('REMOTE_ADDR')} is your proxy, add it to KIWF_PROXIES."
        logger.error(sentence)
        return HttpResponse(f"{sentence}\n", status=502, content_type="text/plain")
