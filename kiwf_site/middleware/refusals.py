"""Refusing a request before any view has seen it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.api.refusals import for_the_api, refused, status_for
from campaigns.pages.access import from_htmx
from rules.refusal import Refusal


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if for_the_api(request):
        return refused(refusal)
    template = "parts/refusal.html" if from_htmx(request) else "guards/not_taken.html"
    return render(request, template, {"refusal": refusal}, status=status_for(refusal))
