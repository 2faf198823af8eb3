"""Reading the journal."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.viewer import Sight
from campaigns.journal.panels import ContentsPage, ReadingPage
from campaigns.journal.selectors import versions
from campaigns.journal.selectors.backlinks import backlinks
from campaigns.journal.selectors.link_targets import names
from campaigns.journal.selectors.pages import page_facts
from campaigns.live.views.pages import live_page
from rules.refusal import NotFound


@require_safe
@at_table
def contents(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "journal/contents.html", page=ContentsPage())


@require_safe
@at_table
def read(request: HttpRequest, sight: Sight, page: str) -> HttpResponse:
    named = names(sight).by_id.get(page)
    context = {"title": named.name if named else "Removed"}
    return live_page(request, sight, "journal/page.html", context, page=ReadingPage(page))


@require_safe
@at_table
def version(request: HttpRequest, sight: Sight, page: str, number: str = "") -> HttpResponse:
    """Without a number, the newest."""
    lines = versions.versions(sight, page)
    shown = next((line for line in lines if number in ("", str(line.number))), None)
    if shown is None:
        raise NotFound("This page has no such version.")
    context = {
        "page": page_facts(sight, page),
        "lines": lines,
        "shown": versions.version(sight, page, shown),
    }
    return live_page(request, sight, "journal/version.html", context)


@require_safe
@at_table
def mentions(request: HttpRequest, sight: Sight, thing: str) -> HttpResponse:
    if thing not in names(sight).by_id:
        raise NotFound("There is no such page, character or card.")
    context = {"thing": names(sight).by_id[thing], "backlinks": backlinks(sight, thing)}
    return live_page(request, sight, "journal/mentions.html", context)


@require_safe
@at_table
def suggestions(request: HttpRequest, sight: Sight) -> HttpResponse:
    found = names(sight).like(request.GET.get("q", "")[:120])
    offers = [{"name": one.name, "kind": one.kind, "link": f"[[{one.handle}]]"} for one in found]
    return JsonResponse(offers, safe=False)
