"""The log's page."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.accounts.access import campaign_view
from campaigns.engine.selectors.log import kinds_for, log_page
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors import sessions
from campaigns.live.panels import render_entries
from campaigns.live.views.pages import render_page
from campaigns.play.panels import LogPage
from campaigns.web.http import from_htmx
from rules.controls import Choice, Input


@campaign_view("GET")
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    filters = {name: request.GET.get(name, "") for name in ("session", "character", "kind")}
    past = request.GET.get("past")
    found = log_page(
        viewer,
        past=past,
        session=sessions.session(viewer, filters["session"]).id if filters["session"] else None,
        character=filters["character"] or None,
        kind=filters["kind"] or None,
    )
    context: dict[str, object] = {
        "entries": render_entries(viewer, found.entries),
        "more": found.more,
        "campaign": viewer.campaign_id,
        "filtered": urlencode({name: value for name, value in filters.items() if value}),
    }
    if from_htmx(request):
        return render(request, "live/entries.html", context)
    context |= {"past": past, "filters": _filters(viewer, filters)}
    return render_page(request, viewer, "play/log.html", context, page=LogPage())


def _filters(viewer: Viewer, filters: dict[str, str]) -> list[Input]:
    choices = {
        "session": [
            Choice(str(s.number), f"{s.number} {s.title}") for s in sessions.sessions(viewer)
        ],
        "character": [Choice(c.id, c.name) for c in viewer.table.creatures.values() if not c.foe],
        "kind": [Choice(kind, kind.capitalize()) for kind in kinds_for(viewer.member)],
    }
    return [
        Input(name, name.capitalize(), "one", filters[name], (Choice("", "All"), *found))
        for name, found in choices.items()
    ]
