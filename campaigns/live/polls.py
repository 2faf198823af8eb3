"""Answering a page whose stream does not get through, with what a new stream would send first."""

from django.http import HttpResponse, JsonResponse

from campaigns.live.updates import ClientState, Subscription, updates


def answer_poll(subscription: Subscription, shown: str) -> HttpResponse:
    """Any process can answer. After a secret the answer is as empty as after nothing."""
    client = ClientState.showing(shown, polls=True)
    (update,) = updates(subscription.campaign, [(subscription, client)])
    if not update.has_news and update.client.shown == shown:
        return HttpResponse(status=204)
    return JsonResponse(update.message(), json_dumps_params={"ensure_ascii": False})
