"""One session with its recap, and the timeline."""

from django.http import HttpRequest, HttpResponse

from campaigns.accounts.access import campaign_view
from campaigns.engine.selectors.log import log_page
from campaigns.engine.viewer import Viewer
from campaigns.journal.panels import SessionPage
from campaigns.journal.selectors import sessions
from campaigns.journal.selectors.timeline import timeline
from campaigns.live.panels import render_entries
from campaigns.live.views.pages import render_page

_SESSION_PAGE = 200


@campaign_view("GET")
def session(request: HttpRequest, viewer: Viewer, number: str) -> HttpResponse:
    found = sessions.session(viewer, number)
    past = request.GET.get("past")
    log = log_page(viewer, past=past, session=found.id, oldest_first=True, size=_SESSION_PAGE)
    context = {"number": number, "entries": render_entries(viewer, log.entries), "more": log.more}
    return render_page(request, viewer, "journal/session.html", context, page=SessionPage(number))


@campaign_view("GET")
def timeline_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    before = request.GET.get("before")
    found = timeline(viewer, before=sessions.session(viewer, before).number if before else None)
    return render_page(request, viewer, "journal/timeline.html", {"timeline": found})
