"""The people at the table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts import one_time_links
from campaigns.accounts.access import at_table
from campaigns.accounts.commands.members import not_the_founder
from campaigns.engine.viewer import Sight
from campaigns.live.views.pages import live_page
from campaigns.play.panels import PeoplePage
from campaigns.web.http import origin
from rules.refusal import NotFound


@require_safe
@at_table
def people(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "play/people.html", page=PeoplePage())


@require_POST
@at_table
def reissue(request: HttpRequest, sight: Sight, member: str) -> HttpResponse:
    sight.refuse_players()
    place = next((fellow for fellow in sight.fellows if fellow.id == member), None)
    if place is None:
        raise NotFound("That person is not at this table.")
    context = {
        "title": f"A way back in for {place.name}",
        "text": f"Whoever opens this first takes over {place.name}’s place and characters, "
        "at this table only. It works once, within a week.",
        "link": origin(request) + one_time_links.issue(member=not_the_founder(place)),
        "back": f"{sight.root}/people",
    }
    return render(request, "accounts/link.html", context)
