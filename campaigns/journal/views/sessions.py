"""One session with its recap, and the timeline."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.selectors.log import log_page
from campaigns.engine.viewer import Sight
from campaigns.journal.panels import SessionPage
from campaigns.journal.selectors import sessions
from campaigns.journal.selectors.timeline import timeline
from campaigns.live.panels import draw_entries
from campaigns.live.views.pages import live_page

_SESSION_PAGE = 200


@require_safe
@at_table
def session(request: HttpRequest, sight: Sight, number: str) -> HttpResponse:
    found = sessions.session(sight, number)
    past = request.GET.get("past")
    told = log_page(sight, past=past, session=found.id, oldest_first=True, size=_SESSION_PAGE)
    context = {"number": number, "entries": draw_entries(sight, told.entries), "more": told.more}
    return live_page(request, sight, "journal/session.html", context, page=SessionPage(number))


@require_safe
@at_table
def timeline_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    before = request.GET.get("before")
    found = timeline(sight, before=sessions.session(sight, before).number if before else None)
    return live_page(request, sight, "journal/timeline.html", {"timeline": found})
