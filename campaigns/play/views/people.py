"""The people at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.accounts import one_time_links
from campaigns.accounts.access import campaign_view
from campaigns.accounts.commands.membership import not_the_founder
from campaigns.engine.viewer import Viewer
from campaigns.live.views import render_page
from campaigns.play.panels import PeoplePage
from campaigns.web.http import origin
from rules.refusal import NotFound


@campaign_view("GET")
def people(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "play/people.html", page=PeoplePage())


@campaign_view("POST")
def reissue(request: HttpRequest, viewer: Viewer, member: str) -> HttpResponse:
    viewer.refuse_players()
    place = next(
        (member_by_id for member_by_id in viewer.members if member_by_id.id == member), None
    )
    if place is None:
        raise NotFound("That person is not at this table.")
    context = {
        "title": f"A way back in for {place.name}",
        "text": f"Whoever opens this first takes over {place.name}’s place and characters, "
        "at this table only. It works once, within a week.",
        "link": origin(request) + one_time_links.issue(member=not_the_founder(place)),
        "back": viewer.url("people"),
    }
    return render(request, "accounts/link.html", context)
