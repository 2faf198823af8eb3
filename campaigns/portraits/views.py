"""A creature's portrait: its file, and the form that changes it."""

from django.http import HttpRequest, HttpResponse

from campaigns.accounts.access import campaign_view
from campaigns.engine.selectors.portraits import picture_id, portrait_file
from campaigns.engine.viewer import Viewer
from campaigns.live.uploads import change_picture, picture_response


@campaign_view("GET", "POST")
def portrait(request: HttpRequest, viewer: Viewer, character: str) -> HttpResponse:
    if request.method != "POST":
        is_current = request.GET.get("v") == picture_id(viewer, character)
        return picture_response(portrait_file(viewer, character), lasting=is_current)
    viewer.table.run_by_viewer(character)
    command = {"command": "set_portrait", "character": character, "group": "group" in request.POST}
    return change_picture(request, viewer, command, back=viewer.url("sheet", character))
