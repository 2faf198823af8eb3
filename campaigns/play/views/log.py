"""The log's page."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.selectors.log import kinds_for, log_page
from campaigns.engine.viewer import Sight
from campaigns.journal.selectors import sessions
from campaigns.live.panels import draw_entries
from campaigns.live.views.pages import live_page
from campaigns.play.panels import LogPage
from campaigns.web.http import from_htmx
from rules.controls import Choice, Input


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
        return render(request, "live/entries.html", context)
    context |= {"past": past, "filters": _filters(sight, asked)}
    return live_page(request, sight, "play/log.html", context, page=LogPage())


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
