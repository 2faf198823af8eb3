"""The search page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.search import MAX_QUERY_LENGTH, log_url_at, search, search_kinds
from campaigns.live.views.pages import render_page
from campaigns.web.http import from_htmx


@campaign_view("GET")
def results(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    query, kind = request.GET.get("q", "").strip(), request.GET.get("kind", "")
    kinds = {"": "Everything", **search_kinds()}
    kind = kind if kind in kinds else ""
    context = {
        "query": query,
        "kind": kind,
        "kinds": kinds,
        "max_length": MAX_QUERY_LENGTH,
        "found": search(viewer, query, kind=kind or None, past=request.GET.get("past")),
    }
    if from_htmx(request):
        return render(request, "journal/search/results.html", context)
    return render_page(request, viewer, "journal/search/page.html", context)


@campaign_view("GET")
def entry(request: HttpRequest, viewer: Viewer, entry: str) -> HttpResponse:
    return redirect(log_url_at(viewer, entry))
