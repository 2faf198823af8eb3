"""The destinations that are made of sections, and the addresses that lead to one section."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import Destination, Location, destinations_of
from campaigns.live.menu import url_of
from campaigns.live.panels import DestinationPage, StoryPage, sections_at
from campaigns.live.views import log_context, render_page
from rules.refusal import Forbidden

View = Callable[..., HttpResponseBase]


def destination_view(location: Location) -> View:
    @campaign_view("GET")
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        return render_destination(request, viewer, location)

    return view


def render_destination(request: HttpRequest, viewer: Viewer, location: Location) -> HttpResponse:
    """Someone whose role has another destination for the same things is sent there."""
    destination = _reachable(viewer, location)
    if (url := url_of(viewer, destination)) != request.path:
        return redirect(url)
    context: dict[str, object] = {
        "title": destination.capitalize(),
        "contents": [section for section in sections_at(viewer, destination) if section.title],
    }
    template, page = "live/sections.html", DestinationPage()
    if destination is Destination.STORY:
        template, page, context = "live/story.html", StoryPage(), context | log_context(viewer)
    return render_page(request, viewer, template, context, page=page, at=location)


def section_view(location: Location, anchor: str) -> View:
    """One address for a section, wherever it lies for whoever asks."""

    @campaign_view("GET")
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        return redirect(f"{url_of(viewer, _reachable(viewer, location))}#{anchor}")

    return view


def _reachable(viewer: Viewer, location: Location) -> Destination:
    destination, theirs = location.for_viewer(viewer), destinations_of(viewer)
    if destination is None:
        raise Forbidden("Only the referee has that page.")
    return destination if destination in theirs else theirs[0]
