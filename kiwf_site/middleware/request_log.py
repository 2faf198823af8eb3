"""A log line for every request, with `KIWF_LOG=requests`."""

import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("kiwf.requests")


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Without the query, which may hold a search or an invite."""

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        logger.info(
            "%s %s %s %d %.0f ms",
            request.META.get("REMOTE_ADDR"),
            request.method,
            request.get_full_path().partition("?")[0],
            response.status_code,
            (time.perf_counter() - began) * 1000,
        )
        return response

    return middleware
