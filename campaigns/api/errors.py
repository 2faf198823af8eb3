"""Every refusal as `{"error": "a sentence"}`, whichever layer made it."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import add_never_cache_headers

from campaigns.web.http import status_of
from campaigns.web.request_limits import TooFast
from rules.dice.source import NeedDice
from rules.refusal import Refusal, Stale
from rules.words import listed

NO_SUCH_ROUTE = "There is no such route. /api/v1/openapi.json lists them all."


def is_api_request(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def error_response(refusal: Refusal) -> HttpResponse:
    answer: dict[str, object] = {"error": refusal.sentence}
    if refusal.field:
        answer["field"] = refusal.field[:200]
    if isinstance(refusal, Stale):
        answer |= {"theirs": refusal.theirs, "version": refusal.version}
    if isinstance(refusal, NeedDice):
        answer["need"] = {"count": refusal.count, "sides": refusal.sides, "label": refusal.label}
    headers = {"Retry-After": "1"} if isinstance(refusal, TooFast) else {}
    return JsonResponse(answer, status=status_of(refusal), headers=headers)


def unauthorized(request: HttpRequest) -> HttpResponse:
    sentence = "Send a token, in the header “Authorization: Bearer TOKEN”."
    if request.headers.get("Authorization", "").lower().startswith("bearer "):
        sentence = "That token does not work. It may have been revoked."
    return JsonResponse({"error": sentence}, status=401, headers={"WWW-Authenticate": "Bearer"})


def always_json(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for what Django refuses before any route is reached, and would answer in HTML."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not is_api_request(request):
            return response
        if response.status_code >= 400 and "json" not in response.get("Content-Type", ""):
            allow = {"Allow": response["Allow"]} if "Allow" in response else {}
            answer = {"error": _sentence(response)}
            response = JsonResponse(answer, status=response.status_code, headers=allow)
        add_never_cache_headers(response)
        return response

    return middleware


def _sentence(response: HttpResponse) -> str:
    if response.status_code == 404:
        return NO_SUCH_ROUTE
    if response.status_code == 405:
        return f"This route takes only {listed(sorted(response['Allow'].split(', ')))}."
    if response.status_code >= 500:
        return "The server failed. It is safe to send a command again with the same key."
    return "The server could not read that request. Check its host name."
