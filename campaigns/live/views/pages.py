"""A page of a campaign, and the stream that keeps it current."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET
from pydantic import TypeAdapter, ValidationError

from campaigns.accounts.access import campaign_view
from campaigns.engine.selectors.log import last_result, newest_page
from campaigns.engine.viewer import Viewer
from campaigns.live import widgets
from campaigns.live.fragments import Scope, with_form_fields
from campaigns.live.panels import PAGES, LivePage, MissingPage, render_entries, render_panels
from campaigns.live.streams import AuthorisedStream
from campaigns.live.updates import Subscription
from campaigns.web.http import origin


def render_page(
    request: HttpRequest,
    viewer: Viewer,
    template: str,
    context: Mapping[str, object] | None = None,
    *,
    page: LivePage | None = None,
    status: int = 200,
) -> HttpResponse:
    """Render a template that extends `live/frame.html`, with the panels of a live page."""
    page = replace(page or LivePage(), path=request.path)
    frame = {
        "panels": render_panels(viewer, replace(page, origin=origin(request))),
        "campaign": viewer.campaign_id,
        "scope": Scope(viewer.campaign_id, "page"),
        "campaign_name": viewer.campaign_name,
        "stream": viewer.url(
            "stream", page=page.name, **{k: v for k, v in vars(page).items() if v != ""}
        ),
    }
    html = render_to_string(template, {**frame, **(context or {})}, request)
    return HttpResponse(with_form_fields(html, request), status=status)


def log_context(viewer: Viewer, *, of: str = "") -> dict[str, object]:
    """`last` repeats an entry in the dock of the character `of`."""
    log = newest_page(viewer)
    last = last_result(log, of)
    return {
        "entries": render_entries(viewer, log.entries),
        "more": log.more,
        "campaign": viewer.campaign_id,
        "last": widgets.entry(last, Scope(viewer.campaign_id, "last")) if last and of else "",
    }


@require_GET
@campaign_view("GET")
def stream(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = _page_asked_for(request)
    member = viewer.member
    return AuthorisedStream(Subscription(member.campaign_id, member.id, member.account_id, page))


def _page_asked_for(request: HttpRequest) -> LivePage:
    asked = {name: request.GET.get(name, "")[:200] for name in request.GET} | {
        "origin": origin(request)
    }
    name = asked.get("page") or "table"
    if not any(kind.name == name for kind in PAGES):
        return MissingPage()
    try:
        page: LivePage = _parser(name).validate_python(asked)
    except ValidationError:
        return MissingPage()
    return page


@cache
def _parser(name: str) -> TypeAdapter[LivePage]:
    return TypeAdapter(next(kind for kind in PAGES if kind.name == name))
