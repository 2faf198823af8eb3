"""The log, one session of it, and the timeline."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.journal.panels import SessionPage
from campaigns.live.panels import draw_entries
from campaigns.pages.access import at_table, from_htmx
from campaigns.pages.live_page import live_page
from campaigns.play.panels import LogPage
from campaigns.projection import sessions
from campaigns.projection.log import kinds_for, log_page
from campaigns.projection.sight import Sight
from campaigns.projection.timeline import timeline
from rules.controls import Choice, Input

_SESSION_PAGE = 200


@require_safe
@at_table
def log(request: HttpRequest, sight: Sight) -> HttpResponse:
    asked = {name: request.GET.get(name, "") for name in ("session", "character", "kind")}
    past = request.GET.get("past")
    found = log_page(
        sight,
        past=past,
        session=sessions.session(sight, asked["session"]).id if asked["session"] else None,
        character=asked["character"] or None,
        kind=asked["kind"] or None,
    )
    context: dict[str, object] = {
        "entries": draw_entries(sight, found.entries),
        "more": found.more,
        "root": sight.root,
        "filtered": urlencode({name: value for name, value in asked.items() if value}),
    }
    if from_htmx(request):
        return render(request, "parts/entries.html", context)
    context |= {"past": past, "filters": _filters(sight, asked)}
    return live_page(request, sight, "table/log.html", context, page=LogPage())


def _filters(sight: Sight, asked: dict[str, str]) -> list[Input]:
    choices = {
        "session": [
            Choice(str(s.number), f"{s.number} {s.title}") for s in sessions.sessions(sight)
        ],
        "character": [Choice(c.id, c.name) for c in sight.table.creatures.values() if not c.foe],
        "kind": [Choice(kind, kind.capitalize()) for kind in kinds_for(sight.member)],
    }
    return [
        Input(name, name.capitalize(), "one", asked[name], (Choice("", "All"), *found))
        for name, found in choices.items()
    ]


@require_safe
@at_table
def session(request: HttpRequest, sight: Sight, number: str) -> HttpResponse:
    found = sessions.session(sight, number)
    past = request.GET.get("past")
    told = log_page(sight, past=past, session=found.id, oldest_first=True, size=_SESSION_PAGE)
    context = {"number": number, "entries": draw_entries(sight, told.entries), "more": told.more}
    return live_page(request, sight, "table/session.html", context, page=SessionPage(number))


@require_safe
@at_table
def timeline_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    before = request.GET.get("before")
    found = timeline(sight, before=sessions.session(sight, before).number if before else None)
    return live_page(request, sight, "record/timeline.html", {"timeline": found})
