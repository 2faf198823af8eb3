"""The server's log, which a host should be able to paste anywhere: it holds no credential."""

import logging
import re
import time
from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from campaigns.engine.db.outages import Outage, find_outage

logger = logging.getLogger("kiwf.requests")

_SECRETS = re.compile(
    # Sign-in links, invites, TV links and webhooks, even inside another address's query.
    r"((?:/|%2F)(?:enter|join|tv|webhooks)(?:/|%2F))\S+"
    # API tokens.
    r"|(kiwf_)[0-9a-f]{16,}"
    # What PostgreSQL quotes of a row that it refuses.
    r"|(DETAIL: +(?:Failing row contains |Key \(.*?\)=)).*",
    re.IGNORECASE,
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if reason := _plain_reason(error):
            line = {"msg": f"{record.getMessage()} {reason}", "args": None}
            record = logging.makeLogRecord(vars(record) | line | {"exc_info": None, "exc_text": ""})
        return _SECRETS.sub(r"\1\2\3***", super().format(record))


class OutageRateLimitFilter(logging.Filter):
    """An outage fails every request, and each live page keeps retrying. A line a minute will do."""

    def __init__(self) -> None:
        super().__init__()
        self._muted_until: dict[Outage, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        # Django's second line for the same request.
        if getattr(record, "status_code", None) == 503:
            return False
        if outage := find_outage(error):
            if record.created < self._muted_until.get(outage, 0):
                return False
            self._muted_until[outage] = record.created + 60
        return True


def _plain_reason(error: BaseException | None) -> str:
    """For a problem that the host must fix, where a traceback would only bury the cause."""
    if isinstance(error, DisallowedHost):
        return "(Give that address on the Server page, or in KIWF_URL.)"
    outage = find_outage(error)
    # The pool's own words would mislead, and `engine.db` has given the cause.
    if outage is Outage.UNREACHABLE and "pool" in str(error):
        return "(the database is unreachable)"
    if outage:
        return f"({outage.name.lower()}: {' '.join(str(error).split())})"
    return ""


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """For `KIWF_LOG=requests`. Without the query, which may hold a search or an invite."""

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
