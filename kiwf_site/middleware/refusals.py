"""Refusing a request before any view has seen it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.api.errors import error_response, is_api_request
from campaigns.web.http import from_htmx, status_of
from rules.refusal import Refusal


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if is_api_request(request):
        return error_response(refusal)
    template = "web/refusal.html" if from_htmx(request) else "web/not_taken.html"
    return render(request, template, {"refusal": refusal}, status=status_of(refusal))
