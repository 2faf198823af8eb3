"""Reading the journal."""

from django.http import HttpRequest, HttpResponse, JsonResponse

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.journal.panels import ContentsPage, ReadingPage
from campaigns.journal.selectors import versions
from campaigns.journal.selectors.backlinks import backlinks
from campaigns.journal.selectors.link_targets import link_targets
from campaigns.journal.selectors.pages import page_facts
from campaigns.live.views.pages import render_page
from rules.refusal import NotFound


@campaign_view("GET")
def contents(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "journal/contents.html", page=ContentsPage())


@campaign_view("GET")
def read(request: HttpRequest, viewer: Viewer, page: str) -> HttpResponse:
    named = link_targets(viewer).by_id.get(page)
    context = {"title": named.name if named else "Removed"}
    return render_page(request, viewer, "journal/page.html", context, page=ReadingPage(page))


@campaign_view("GET")
def version(request: HttpRequest, viewer: Viewer, page: str, number: str = "") -> HttpResponse:
    """Without a number, the newest."""
    lines = versions.versions(viewer, page)
    shown = next((line for line in lines if number in ("", str(line.number))), None)
    if shown is None:
        raise NotFound("This page has no such version.")
    context = {
        "page": page_facts(viewer, page),
        "lines": lines,
        "shown": versions.version(viewer, page, shown),
    }
    return render_page(request, viewer, "journal/version.html", context)


@campaign_view("GET")
def mentions(request: HttpRequest, viewer: Viewer, thing: str) -> HttpResponse:
    if thing not in link_targets(viewer).by_id:
        raise NotFound("There is no such page, character or card.")
    context = {"thing": link_targets(viewer).by_id[thing], "backlinks": backlinks(viewer, thing)}
    return render_page(request, viewer, "journal/mentions.html", context)


@campaign_view("GET")
def suggestions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = link_targets(viewer).suggestions(request.GET.get("q", "")[:120])
    offers = [{"name": one.name, "kind": one.kind, "link": f"[[{one.handle}]]"} for one in found]
    return JsonResponse(offers, safe=False)
