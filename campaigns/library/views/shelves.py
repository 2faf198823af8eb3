"""Reading the library."""

from django.http import HttpRequest, HttpResponse

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.library.panels import LibraryPage, ThingPage
from campaigns.library.selectors.shelves import source
from campaigns.library.shelves import find_shelf
from campaigns.live.views import render_page


@campaign_view("GET")
def shelves(request: HttpRequest, viewer: Viewer, shelf: str = "") -> HttpResponse:
    title = find_shelf(viewer.game, viewer.member, shelf).label if shelf else "Library"
    context = {"title": title}
    return render_page(request, viewer, "library/shelves.html", context, page=LibraryPage(shelf))


@campaign_view("GET")
def thing(request: HttpRequest, viewer: Viewer, shelf: str, key: str) -> HttpResponse:
    """A thing that has just been removed still has a page, for its Undo to stand on."""
    found = source(viewer, find_shelf(viewer.game, viewer.member, shelf), key)
    return render_page(
        request,
        viewer,
        "library/thing.html",
        {"title": found.data["name"] if found else "Not in the library"},
        page=ThingPage(shelf, key),
        status=200 if found else 404,
    )
