"""Rendering a live page, its stream and its polls, and the one address that its forms post to."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect
from pydantic import TypeAdapter, ValidationError

from campaigns.accounts.access import campaign_view
from campaigns.engine.catalogue import find_command
from campaigns.engine.execution import CommandOdds, Receipt, execute_command, odds_of
from campaigns.engine.selectors.characters import sheet_made_by
from campaigns.engine.selectors.log import last_result, may_read
from campaigns.engine.selectors.newest import newest_page
from campaigns.engine.viewer import Viewer
from campaigns.live import digests, widgets
from campaigns.live.destinations import NOWHERE, Destination, Location
from campaigns.live.drawing import render_entries, render_panels
from campaigns.live.form_decoding import decode_form
from campaigns.live.fragments import Scope, with_form_fields
from campaigns.live.menu import tabs
from campaigns.live.panels import PAGES, LivePage, MissingPage
from campaigns.live.polls import answer_poll
from campaigns.live.updates import AuthorisedStream, Subscription
from campaigns.web.http import from_htmx, origin, status_of
from rules.dice.source import NeedDice
from rules.log import Die
from rules.refusal import Refusal, Stale
from rules.words import percent

_MAX_TAPS = 120
_MAX_FACE_BUTTONS = 20


def render_page(
    request: HttpRequest,
    viewer: Viewer,
    template: str,
    context: Mapping[str, object] | None = None,
    *,
    page: LivePage | None = None,
    at: Location = NOWHERE,
    status: int = 200,
) -> HttpResponse:
    """Render a template that extends `live/frame.html`, with the panels of a live page."""
    destination = at.for_viewer(viewer)
    page = replace(page or LivePage(), path=request.path, at=destination or "")
    parameters = {name: value for name, value in vars(page).items() if value != ""}
    parameters["release"] = digests.release_digest()
    links = tabs(viewer, request.path) if destination is Destination.PREPARE else []
    frame = {
        **render_panels(viewer, replace(page, origin=origin(request)))._asdict(),
        "campaign": viewer.campaign_id,
        "scope": Scope(viewer.campaign_id, "page"),
        "campaign_name": viewer.campaign_name,
        "tabs": links if any(link.current for link in links) else (),
        "stream": viewer.url("stream", page=page.name, **parameters),
        "poll": viewer.url("poll", page=page.name, **parameters),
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
    return AuthorisedStream(_subscription(request, viewer), request.GET.get("shown", ""))


@require_GET
@campaign_view("GET")
def poll(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return answer_poll(_subscription(request, viewer), request.GET.get("shown", ""))


def _subscription(request: HttpRequest, viewer: Viewer) -> Subscription:
    member, page, outdated = viewer.member, _requested_page(request), digests.is_outdated(request)
    return Subscription(member.campaign_id, member.id, member.account_id, page, outdated)


def _requested_page(request: HttpRequest) -> LivePage:
    query = {name: request.GET.get(name, "")[:200] for name in request.GET}
    name = query.get("page") or "table"
    if not any(kind.name == name for kind in PAGES):
        return MissingPage()
    try:
        return _parser(name).validate_python(query | {"origin": origin(request)})
    except ValidationError:
        return MissingPage()


@cache
def _parser(name: str) -> TypeAdapter[LivePage]:
    return TypeAdapter(next(kind for kind in PAGES if kind.name == name))


@campaign_view("POST")
def do(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    posted = _with_typed_faces(request.POST)
    try:
        payload = _with_dice_settings(viewer, decode_form(viewer.game.key, posted))
        receipt = execute_command(viewer.member, payload)
    except NeedDice as need:
        return _ask_for_dice(request, viewer, posted, need)
    except Refusal as refusal:
        return _refuse(request, viewer, posted, refusal)
    return _acknowledge(request, viewer, receipt)


@campaign_view("POST")
def chances(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The odds on each of a form's buttons, for what its fields now hold."""
    buttons = request.POST.getlist("_button")[:_MAX_TAPS]
    return JsonResponse([_odds_on(viewer, request.POST, button) for button in buttons], safe=False)


def _odds_on(viewer: Viewer, posted: QueryDict, button: str) -> dict[str, str | None]:
    """A caption of None leaves the button's own small print as it is."""
    posted = posted.copy()
    posted.appendlist("tap", button)
    payload = decode_form(viewer.game.key, posted)
    try:
        found = odds_of(viewer, payload)
    except Refusal:
        # Half-typed fields are not a mistake yet.
        command = find_command(viewer.game.key, str(payload["command"]))
        found = CommandOdds(None, "" if command.caption else None)
    if found.chance is None:
        return {"percent": "", "exact": "", "gloss": found.caption}
    return {
        "percent": percent(found.chance),
        "exact": f"Exactly {found.chance}",
        "gloss": found.caption,
    }


def _with_typed_faces(posted: QueryDict) -> QueryDict:
    """Move the faces just chosen on the pad behind those of earlier throws."""
    posted = posted.copy()
    for name in [name for name in posted if name.startswith("_face.")]:
        if face := posted.pop(name)[-1]:
            posted.appendlist("faces", face)
    return posted


def _with_dice_settings(viewer: Viewer, payload: dict[str, object]) -> dict[str, object]:
    settings: dict[str, object] = {"faces": []} if viewer.member.real_dice else {}
    command = find_command(viewer.game.key, str(payload["command"]))
    if command.roll and command.can_be_private:
        settings["audience"] = viewer.member.rolls_for
    return settings | payload


def _acknowledge(request: HttpRequest, viewer: Viewer, receipt: Receipt) -> HttpResponse:
    """The stream carries every change, so that a screen never gets two of them out of order."""
    entry = receipt.entry
    new_sheet = entry and sheet_made_by(viewer, entry)
    if not from_htmx(request):
        return redirect(new_sheet or _back(request, viewer))
    if new_sheet:
        return HttpResponseClientRedirect(new_sheet)
    if entry and not may_read(entry, receipt.member):
        return render(request, "live/sent_blind.html")
    return HttpResponse(status=204)


def _refuse(
    request: HttpRequest, viewer: Viewer, posted: QueryDict, refusal: Refusal
) -> HttpResponse:
    context: dict[str, object] = {"refusal": refusal}
    if from_htmx(request):
        return render(request, "web/refusal.html", context, status=status_of(refusal))
    if isinstance(refusal, Stale):
        posted["version"] = refusal.version
    fields = _hidden_fields(posted)
    plumbing = ("tap", "key", "version", "faces")
    typed = [pair for pair in fields if pair[0] not in plumbing and not pair[0].startswith("_")]
    context |= {
        "typed": typed,
        "hidden_fields": [pair for pair in fields if pair not in typed and pair[0] != "faces"],
        "campaign": viewer.campaign_id,
        "back": _back(request, viewer),
    }
    return render(request, "live/try_again.html", context, status=status_of(refusal))


def _ask_for_dice(
    request: HttpRequest, viewer: Viewer, posted: QueryDict, need: NeedDice
) -> HttpResponse:
    buttons = need.sides <= _MAX_FACE_BUTTONS
    context = {
        "need": need,
        "faces": [Die(face, need.sides) for face in range(1, need.sides + 1)] if buttons else [],
        "hidden_fields": _hidden_fields(posted),
        "campaign": viewer.campaign_id,
        "back": _back(request, viewer),
    }
    template = "live/pad.html" if from_htmx(request) else "live/pad_page.html"
    return render(request, template, context, status=202)


def _hidden_fields(posted: QueryDict) -> list[tuple[str, str]]:
    pairs = ((name, value) for name, values in posted.lists() for value in values)
    return [(name, value) for name, value in pairs if name != "csrfmiddlewaretoken"]


def _back(request: HttpRequest, viewer: Viewer) -> str:
    back = request.POST.get("_back", "")
    table = viewer.url("table")
    ours = back.startswith(table) and url_has_allowed_host_and_scheme(back, None)
    return back if ours and back.isprintable() else table
