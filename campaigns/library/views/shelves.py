"""Reading the library."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.viewer import Sight
from campaigns.library.panels import LibraryPage, ThingPage
from campaigns.library.selectors.shelves import source
from campaigns.library.shelves import find_shelf
from campaigns.live.views.pages import live_page


@require_safe
@at_table
def shelves(request: HttpRequest, sight: Sight, shelf: str = "") -> HttpResponse:
    title = find_shelf(sight.game, sight.member, shelf).label if shelf else "Library"
    context = {"title": title}
    return live_page(request, sight, "library/shelves.html", context, page=LibraryPage(shelf))


@require_safe
@at_table
def thing(request: HttpRequest, sight: Sight, shelf: str, key: str) -> HttpResponse:
    """A thing that has just been removed still has a page, for its Undo to stand on."""
    found = source(sight, find_shelf(sight.game, sight.member, shelf), key)
    return live_page(
        request,
        sight,
        "library/thing.html",
        {"title": found.data["name"] if found else "Not in the library"},
        page=ThingPage(shelf, key),
        status=200 if found else 404,
    )
