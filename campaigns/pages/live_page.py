"""A page of a campaign, and the stream that keeps it current."""

from collections.abc import Callable, Mapping
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET

from campaigns.live.panels import PAGES, Page, Views, draw_entries, draw_panels
from campaigns.live.streams import AuthorisedStream
from campaigns.live.updates import Watch
from campaigns.pages import markup
from campaigns.pages.access import at_table, origin
from campaigns.pages.drawing import Scope, with_form_fields
from campaigns.projection.log import last_result, newest_page
from campaigns.projection.sight import Sight

Panels = Callable[[Sight, Page], Views]


def live(name: str) -> Callable[[Panels], Panels]:
    """Name a function that gives a page's panels, so that `live_page` and streams can find it."""
    return lambda panels: PAGES.setdefault(name, panels)


def live_page(
    request: HttpRequest,
    sight: Sight,
    template: str,
    context: Mapping[str, object] | None = None,
    *,
    page: str = "still",
    of: str = "",
    status: int = 200,
) -> HttpResponse:
    """Render a template that extends `table/frame.html`, with the panels of a live page."""
    query = urlencode({"page": page, "of": of, "path": request.path})
    frame = {
        "panels": draw_panels(sight, Page(page, of, request.path, origin(request))),
        "root": sight.root,
        "scope": Scope(sight.root, "page"),
        "campaign_name": sight.state.campaign.name,
        "stream": f"{sight.root}/stream?{query}",
    }
    html = render_to_string(template, {**frame, **(context or {})}, request)
    return HttpResponse(with_form_fields(html, request), status=status)


def log_context(sight: Sight, *, of: str = "") -> dict[str, object]:
    """`last` repeats an entry in the dock of the character `of`."""
    log = newest_page(sight)
    last = last_result(log, of)
    return {
        "entries": draw_entries(sight, log.entries),
        "more": log.more,
        "root": sight.root,
        "last": markup.entry(last, Scope(sight.root, "last")) if last and of else "",
    }


@require_GET
@at_table
def stream(request: HttpRequest, sight: Sight) -> HttpResponse:
    name, of, path = (request.GET.get(part, "")[:200] for part in ("page", "of", "path"))
    page = Page(name or "table", of, path, origin(request))
    member = sight.member
    return AuthorisedStream(Watch(member.campaign_id, member.id, member.account_id, page))
