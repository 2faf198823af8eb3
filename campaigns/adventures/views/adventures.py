"""The views that list, read, write, print and export adventures."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header

from campaigns.accounts.access import campaign_view
from campaigns.adventures.panels import AdventurePage, AdventuresPage
from campaigns.adventures.selectors import listing, reading, showings
from campaigns.adventures.selectors.adventures import find_adventure
from campaigns.adventures.selectors.export import export_adventure
from campaigns.adventures.selectors.search import check_preview
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import answer_for
from campaigns.engine.viewer import Viewer
from campaigns.journal.views import render_preview
from campaigns.live.destinations import PREPARE, STORY
from campaigns.live.fragments import Scope
from campaigns.live.uploads import picture_response, uploaded_picture
from campaigns.live.views import render_page
from campaigns.web.file_names import file_name
from campaigns.web.http import from_htmx, from_run, redirect_page, status_of
from rules.refusal import Refusal, Stale
from sheets.imports.text import normalize_text


@campaign_view("GET")
def adventures(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "adventures/list.html", page=AdventuresPage(), at=PREPARE)


@campaign_view("GET")
def read_adventure(request: HttpRequest, viewer: Viewer, adventure: str) -> HttpResponse:
    page = AdventurePage(
        adventure, reading.first_on_page_of(viewer, adventure, request.GET.get("at", ""))
    )
    context = {"title": find_adventure(viewer, adventure).name}
    return render_page(request, viewer, "adventures/adventure.html", context, page=page, at=PREPARE)


@campaign_view("GET", "POST")
def editor(request: HttpRequest, viewer: Viewer, adventure: str = "") -> HttpResponse:
    viewer.hide_from_players()
    at, before = (request.GET.get(name, "")[:64] for name in ("at", "before"))
    draft = (
        listing.draft_of(viewer, adventure, at=at, before=before) if adventure else listing.Draft()
    )
    back = viewer.url("adventure", adventure) if adventure else viewer.url("adventures")
    context: dict[str, object] = {"back": viewer.url("table") if from_run(request) else back}
    status = 200
    if request.method == "POST":
        try:
            saved = _save(request, viewer, adventure)
        except Refusal as refusal:
            if from_htmx(request):
                raise
            version = (
                refusal.version if isinstance(refusal, Stale) else request.POST.get("version", "")
            )
            draft = replace(draft, text=request.POST.get("text", ""), version=version)
            context["refusal"], status = refusal, status_of(refusal)
        else:
            url = viewer.url("table") if from_run(request) else viewer.url("adventure", saved)
            return redirect_page(request, url)
    context |= {"draft": draft, "is_earlier": bool(before), "window": reading.PAGE_LENGTH}
    return render_page(
        request, viewer, "adventures/editor.html", context, status=status, at=PREPARE
    )


def _save(request: HttpRequest, viewer: Viewer, adventure: str) -> object:
    """The adventure's id."""
    sent = {name: request.POST[name] for name in ("key", "version") if request.POST.get(name)}
    command = (
        {"command": "edit_adventure", "adventure": adventure}
        if adventure
        else {"command": "write_adventure"}
    )
    text = normalize_text(request.POST.get("text", ""))
    receipt = execute_command(viewer.member, {**sent, **command, "text": text})
    return (
        answer_for(receipt.entry, receipt.member).get("adventure") if receipt.entry else adventure
    )


@campaign_view("POST")
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    title, parts = reading.draft(viewer, normalize_text(request.POST.get("text", "")))
    context = {"title": title, "parts": parts, "scope": Scope(viewer.campaign_id, "draft")}
    return render(request, "adventures/draft.html", context)


@campaign_view("POST")
def add_picture(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """It answers with the Markdown to put in the text."""
    viewer.hide_from_players()
    command = {"command": "add_picture", "picture": uploaded_picture(request)}
    receipt = execute_command(viewer.member, command)
    assert receipt.entry
    return HttpResponse(answer_for(receipt.entry, receipt.member)["markdown"], "text/plain")


@campaign_view("GET")
def picture(request: HttpRequest, viewer: Viewer, picture: str) -> HttpResponse:
    return picture_response(showings.deck_picture(viewer, picture), lasting=True)


@campaign_view("GET")
def check(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    name = " ".join(request.GET.get("name", "").split())[:120] or "Check"
    return render_preview(request, viewer, check_preview(viewer, name))


@campaign_view("GET")
def print_adventure(request: HttpRequest, viewer: Viewer, adventure: str) -> HttpResponse:
    title, maps, parts = reading.printout(viewer, adventure)
    context = {
        "title": title,
        "maps": maps,
        "parts": parts,
        "back": viewer.url("adventure", adventure),
    }
    return render(
        request,
        "adventures/print.html",
        context | {"scope": Scope(viewer.campaign_id, "paper", live=False)},
    )


@campaign_view("GET")
def export(request: HttpRequest, viewer: Viewer, adventure: str) -> HttpResponse:
    return zip_response(viewer, adventure)


def zip_response(viewer: Viewer, adventure: str) -> HttpResponse:
    name, file = export_adventure(viewer, adventure)
    disposition = content_disposition_header(True, f"{file_name(name)}.zip")
    headers = {"Content-Disposition": disposition, "Content-Encoding": "identity"}
    return HttpResponse(file, "application/zip", headers=headers)


@campaign_view("GET")
def shown(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked, size = request.GET.get("skip", ""), showings.PAGE_SIZE
    skipped = int(asked) if asked.isdecimal() and len(asked) < 9 else 0
    found = showings.shown_so_far(viewer, size + 1, skipped)
    context = {"showings": found[:size], "older": skipped + size if found[size:] else None}
    return render_page(request, viewer, "adventures/shown.html", context, at=STORY)


@campaign_view("GET")
def shown_picture(request: HttpRequest, viewer: Viewer, showing: str) -> HttpResponse:
    return picture_response(showings.shown_picture(viewer, showing))
