"""The import page, with its exports and its copying from another campaign."""

from base64 import b64encode
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.accounts.access import campaign_view
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import entry_views, readable_by
from campaigns.engine.viewer import Viewer
from campaigns.importer import selectors
from campaigns.importer.kinds import kinds_of
from campaigns.importer.selectors import as_spreadsheet, sources
from campaigns.importer.upload import Upload, as_typed, with_file
from campaigns.live.panels import render_entries
from campaigns.live.views import render_page
from campaigns.web.http import from_htmx, redirect_page, status_of
from rules.refusal import NotFound, Refusal
from sheets.ids import new_id
from sheets.imports.limits import MAX_BYTES

# The route that lists each kind.
_HOMES = {
    "items": ["cards"],
    "rituals": ["cards"],
    "monsters": ["shelf", "monsters"],
    "tables": ["random_tables"],
}


@campaign_view("GET", "POST")
def import_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.hide_from_players()
    upload, preview, refusal = as_typed(request, viewer.game), None, None
    try:
        if "source" in request.POST:
            return _done(request, viewer, _copy(request, viewer), upload)
        upload = with_file(request, upload)
        if request.POST.get("confirm") == upload.mark:
            return _done(request, viewer, _import(request, viewer, upload), upload)
    except Refusal as refused:
        refusal = refused
    if upload.file_name or upload.text.strip():
        try:
            columns = dict(upload.columns)
            preview = selectors.preview(viewer, upload.kind, upload.data, columns, upload.title)
        except Refusal as refused:
            refusal = refused
    copying = "source" in request.POST
    context = {
        "upload": upload,
        "preview": preview,
        "refusal": None if copying else refusal,
        "copy_refusal": refusal if copying else None,
        "key": new_id(),
    }
    status = status_of(refusal) if refusal else 200
    if from_htmx(request):
        return render(request, "importer/preview.html", context, status=status)
    done = readable_by(viewer.member).filter(id=slugify(request.GET.get("done", "")))
    page = context | {
        "kinds": kinds_of(viewer.game),
        "sources": sources(viewer),
        "most_bytes": MAX_BYTES,
        "done": render_entries(viewer, entry_views(viewer, done)),
        "home": viewer.url(*_HOMES[upload.kind]),
    }
    return render_page(request, viewer, "importer/import.html", page, status=status)


@campaign_view("GET")
def export(request: HttpRequest, viewer: Viewer, kind: str) -> HttpResponse:
    viewer.hide_from_players()
    wanted = next((known for known in kinds_of(viewer.game) if known == kind), None)
    if wanted is None:
        raise NotFound("There is no such export.")
    name = f"{slugify(viewer.campaign_name)[:60] or 'campaign'}-{wanted}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    spreadsheet = as_spreadsheet(viewer, wanted)
    return HttpResponse(spreadsheet, "text/csv; charset=utf-8", headers=headers)


def _import(request: HttpRequest, viewer: Viewer, upload: Upload) -> str:
    order = {
        "command": "import_file",
        "kind": upload.kind,
        "file": b64encode(upload.data).decode(),
        "columns": dict(upload.columns),
        "name": upload.title,
    }
    return _performed(request, viewer, order)


def _copy(request: HttpRequest, viewer: Viewer) -> str:
    order = {
        "command": "copy_from_campaign",
        "source": request.POST["source"],
        "kinds": request.POST.getlist("kinds"),
    }
    return _performed(request, viewer, order)


def _performed(request: HttpRequest, viewer: Viewer, order: Mapping[str, object]) -> str:
    entry = execute_command(
        viewer.member, {**order, "key": request.POST.get("key") or new_id()}
    ).entry
    return entry.id if entry else ""


def _done(request: HttpRequest, viewer: Viewer, entry: str, upload: Upload) -> HttpResponse:
    onward = viewer.url("import", kind=upload.kind, done=entry)
    return redirect_page(request, onward)
