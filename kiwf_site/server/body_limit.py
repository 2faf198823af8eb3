"""Reading a request's body, and refusing one that is too large while it is still on the wire.

Middleware runs only once the whole body has been read, to disk if need be. So a request that
exceeds the default limit first goes to Django without its body, as a preflight, and
`middleware.body_limit` answers with a refusal or with a higher limit.
"""

from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.http import HttpResponseBase

from kiwf_site.middleware.body_limit import DEFAULT_BYTES, Continue
from kiwf_site.server.handler import ThreadPoolHandler
from kiwf_site.server.types import Receive, Scope


async def respond_within_limit(
    django: ThreadPoolHandler, scope: Scope, receive: Receive
) -> HttpResponseBase | None:
    """None if the client disconnects before the end of its body."""
    declared = dict(scope["headers"]).get(b"content-length", b"")
    size = int(declared) if declared.isdigit() else 0
    limit, more = DEFAULT_BYTES, True
    with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
        while more or size > limit:
            if size > limit:
                answer = await django.preflight(scope, size)
                if not isinstance(answer, Continue):
                    return answer
                limit = answer.limit
            else:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body.write(message.get("body", b""))
                size, more = body.tell(), message.get("more_body", False)
        body.seek(0)
        return await django.respond(scope, body)
