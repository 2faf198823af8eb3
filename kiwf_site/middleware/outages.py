"""What a visitor gets while the database is unreachable or the disk is full."""

import sys

from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from campaigns.engine.db.outages import Outage, find_outage

_META_KEY = "kiwf.outage"


class OutageMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        outage = request.META.get(_META_KEY)
        return _outage_response(request, outage) if outage else response


@receiver(got_request_exception)
def _record_outage(request: HttpRequest | None = None, **signal: object) -> None:
    """Unlike `process_exception`, this sees exceptions in other middleware too."""
    if request is not None:
        request.META[_META_KEY] = find_outage(sys.exception())


def _outage_response(request: HttpRequest, outage: Outage) -> HttpResponse:
    response: HttpResponse
    if request.path_info.startswith("/api/"):
        response = JsonResponse({"error": outage.sentence}, status=503)
    else:
        template = "web/refusal.html" if "HX-Request" in request.headers else "web/outage.html"
        # Without the request, whose user would be looked up in the database.
        html = render_to_string(template, {"refusal": outage, "posted": request.method == "POST"})
        response = HttpResponse(html, status=503)
    response["Retry-After"] = "5"
    add_never_cache_headers(response)
    return response


class OutageTolerantSessionMiddleware(SessionMiddleware):
    """Reading a page may renew its session, and that can wait until the outage is over."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            if find_outage(error) is None:
                raise
            if request.method == "GET":
                return response
            # Django would blame the visitor, with a 400.
            raise RuntimeError("The session was not saved.") from error
