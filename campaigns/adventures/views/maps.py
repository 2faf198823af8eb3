"""The views of maps: adding one, its page and its picture."""

from django.http import HttpRequest, HttpResponse

from campaigns.accounts.access import campaign_view
from campaigns.adventures.maps.tiles import check_map_size
from campaigns.adventures.panels import MapPage
from campaigns.adventures.selectors.listing import adventure_choices
from campaigns.adventures.selectors.map_pictures import map_picture
from campaigns.adventures.selectors.maps import map_view
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import answer_for
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import Destination, Location
from campaigns.live.uploads import picture_response, uploaded_picture
from campaigns.live.views import render_page
from campaigns.web.http import redirect_page, status_of
from rules.refusal import Refusal

_AT = Location(Destination.PREPARE, Destination.TABLE)


@campaign_view("GET", "POST")
def new_map(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.hide_from_players()
    sent = request.POST if request.method == "POST" else request.GET
    typed = {name: sent.get(name, "") for name in ("name", "adventure")}
    context: dict[str, object] = {**typed, "adventures": adventure_choices(viewer)}
    status = 200
    if request.method == "POST":
        # A file's name may give away what is on the map, and players read a map's.
        order = {"command": "add_map", **typed, "name": typed["name"].strip() or "Map"}
        try:
            order |= {"key": sent["key"]} if sent.get("key") else {}
            receipt = execute_command(
                viewer.member, {**order, "picture": uploaded_picture(request, check_map_size)}
            )
            assert receipt.entry
            return redirect_page(
                request, viewer.url("map", answer_for(receipt.entry, receipt.member)["map"])
            )
        except Refusal as refusal:
            context["refusal"], status = refusal, status_of(refusal)
    return render_page(request, viewer, "adventures/new_map.html", context, status=status, at=_AT)


@campaign_view("GET")
def map_page(request: HttpRequest, viewer: Viewer, map_id: str) -> HttpResponse:
    context = {"title": map_view(viewer, map_id).name}
    return render_page(
        request, viewer, "adventures/map_page.html", context, page=MapPage(map_id), at=_AT
    )


@campaign_view("GET")
def picture(request: HttpRequest, viewer: Viewer, map_id: str) -> HttpResponse:
    return map_response(request, viewer, map_id)


def map_response(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    """The browser keeps it under the version that its address names."""
    file, version = map_picture(viewer, key, overview=request.GET.get("size") == "overview")
    return picture_response(file, lasting=request.GET.get("v") == version, kind="jpeg")
