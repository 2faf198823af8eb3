"""The import page, with its exports and its copying from another campaign."""

from base64 import b64encode
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.execution import perform
from campaigns.engine.selectors.log import entry_views, readable_by
from campaigns.engine.viewer import Sight
from campaigns.importer import selectors
from campaigns.importer.kinds import kinds_of
from campaigns.importer.selectors import as_spreadsheet, sources
from campaigns.importer.upload import Brought, as_typed, with_file
from campaigns.live.panels import draw_entries
from campaigns.live.views.pages import live_page
from campaigns.web.http import from_htmx, go_to, status_of
from rules.refusal import NotFound, Refusal
from sheets.ids import new_id
from sheets.imports.limits import MAX_BYTES

_HOMES = {"items": "cards", "rituals": "cards", "monsters": "library/monsters", "tables": "tables"}


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def import_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.hide_from_players()
    brought, preview, refusal = as_typed(request, sight.game), None, None
    try:
        if "source" in request.POST:
            return _done(request, sight, _copy(request, sight), brought)
        brought = with_file(request, brought)
        if request.POST.get("confirm") == brought.mark:
            return _done(request, sight, _import(request, sight, brought), brought)
    except Refusal as refused:
        refusal = refused
    if brought.file_name or brought.text.strip():
        try:
            columns = dict(brought.columns)
            preview = selectors.preview(sight, brought.kind, brought.data, columns, brought.title)
        except Refusal as refused:
            refusal = refused
    copying = "source" in request.POST
    context = {
        "brought": brought,
        "preview": preview,
        "refusal": None if copying else refusal,
        "copy_refusal": refusal if copying else None,
        "key": new_id(),
    }
    status = status_of(refusal) if refusal else 200
    if from_htmx(request):
        return render(request, "importer/preview.html", context, status=status)
    done = readable_by(sight.member).filter(id=slugify(request.GET.get("done", "")))
    page = context | {
        "kinds": kinds_of(sight.game),
        "sources": sources(sight),
        "most_bytes": MAX_BYTES,
        "done": draw_entries(sight, entry_views(sight, done)),
        "home": _HOMES[brought.kind],
    }
    return live_page(request, sight, "importer/import.html", page, status=status)


@require_safe
@at_table
def export(request: HttpRequest, sight: Sight, kind: str) -> HttpResponse:
    sight.hide_from_players()
    wanted = next((known for known in kinds_of(sight.game) if known == kind), None)
    if wanted is None:
        raise NotFound("There is no such export.")
    name = f"{slugify(sight.state.campaign.name)[:60] or 'campaign'}-{wanted}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    spreadsheet = as_spreadsheet(sight, wanted)
    return HttpResponse(spreadsheet, "text/csv; charset=utf-8", headers=headers)


def _import(request: HttpRequest, sight: Sight, brought: Brought) -> str:
    order = {
        "command": "import_file",
        "kind": brought.kind,
        "file": b64encode(brought.data).decode(),
        "columns": dict(brought.columns),
        "name": brought.title,
    }
    return _performed(request, sight, order)


def _copy(request: HttpRequest, sight: Sight) -> str:
    order = {
        "command": "copy_from_campaign",
        "source": request.POST["source"],
        "kinds": request.POST.getlist("kinds"),
    }
    return _performed(request, sight, order)


def _performed(request: HttpRequest, sight: Sight, order: Mapping[str, object]) -> str:
    entry = perform(sight.member, {**order, "key": request.POST.get("key") or new_id()}).entry
    return entry.id if entry else ""


def _done(request: HttpRequest, sight: Sight, entry: str, brought: Brought) -> HttpResponse:
    onward = f"{sight.root}/import?kind={brought.kind}&done={entry}"
    return go_to(request, onward)
