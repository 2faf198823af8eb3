"""No view ever sees a NUL or half of a surrogate pair, which a database or a page would fail on.

Each becomes U+001A, the character that means "something stood here". It matches no id, an import
drops it, and the engine refuses it by the name of its field, so the rest of the form is kept.
"""

import re

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.utils.deprecation import MiddlewareMixin

from campaigns.api.errors import is_api_request
from campaigns.web.http import TooLarge, Unreadable
from kiwf_site.middleware.body_limit import DEFAULT_LIMIT, refusal_response

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class SanitizerMiddleware(MiddlewareMixin):
    """It must come before whatever reads the path, a cookie or the form."""

    def process_request(self, request: HttpRequest) -> None:
        request.path, request.path_info = _sanitized(request.path), _sanitized(request.path_info)
        request.COOKIES = {name: _sanitized(value) for name, value in request.COOKIES.items()}

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        try:
            _sanitize(request.GET)
        except TooManyFieldsSent:
            return refusal_response(request, Unreadable("The query has too many fields."))
        # The API reads its own bodies, and refuses such characters in them.
        if request.method != "POST" or is_api_request(request):
            return None
        try:
            _sanitize(request.POST)
        except (TooManyFieldsSent, TooManyFilesSent):
            return refusal_response(request, TooLarge("That form has too many fields."))
        except RequestDataTooBig:
            return refusal_response(request, TooLarge(DEFAULT_LIMIT.sentence))
        except (MultiPartParserError, LookupError, ValueError):
            return refusal_response(
                request, Unreadable("That form could not be read. Send it again.")
            )
        return None


def _sanitized(text: str) -> str:
    return _UNSTORABLE.sub("\x1a", text)


def _sanitize(fields: QueryDict) -> None:
    sent = list(fields.lists())
    if any(_UNSTORABLE.search(text) for name, values in sent for text in (name, *values)):
        fields._mutable = True
        fields.clear()
        for name, values in sent:
            fields.setlist(_sanitized(name), [_sanitized(value) for value in values])
        fields._mutable = False
