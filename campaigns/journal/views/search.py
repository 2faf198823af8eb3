"""The search page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.viewer import Sight
from campaigns.journal.selectors.search import LONGEST_QUERY, place_in_log, search, search_kinds
from campaigns.live.views.pages import live_page
from campaigns.web.http import from_htmx


@require_safe
@at_table
def results(request: HttpRequest, sight: Sight) -> HttpResponse:
    query, kind = request.GET.get("q", "").strip(), request.GET.get("kind", "")
    kinds = {"": "Everything", **search_kinds()}
    kind = kind if kind in kinds else ""
    context = {
        "query": query,
        "kind": kind,
        "kinds": kinds,
        "longest": LONGEST_QUERY,
        "found": search(sight, query, kind=kind or None, past=request.GET.get("past")),
    }
    if from_htmx(request):
        return render(request, "journal/search/found.html", context)
    return live_page(request, sight, "journal/search/page.html", context)


@require_safe
@at_table
def entry(request: HttpRequest, sight: Sight, entry: str) -> HttpResponse:
    return redirect(place_in_log(sight, entry))
