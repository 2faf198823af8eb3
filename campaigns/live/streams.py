"""How a view opens a stream of server-sent events."""

from django.http import HttpResponse

from campaigns.live.updates import Subscription


class AuthorisedStream(HttpResponse):
    """Has the ASGI application serve the stream. This response itself is never sent.

    A view that streamed would hold a thread and a database connection for as long as it lasted.
    """

    status_code = 204

    def __init__(self, subscription: Subscription) -> None:
        super().__init__()
        self.subscription = subscription
