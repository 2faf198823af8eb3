"""The form that writes a page. Whatever goes wrong, it keeps what was typed."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from difflib import SequenceMatcher

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.accounts.access import campaign_view
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import answer_for
from campaigns.engine.viewer import Viewer
from campaigns.journal.selectors.page_views import PageDraft, note_named, page_draft
from campaigns.live.views.pages import render_page
from campaigns.models import Page
from campaigns.web.http import from_htmx, redirect_page, status_of
from rules.moves import clean_text
from rules.refusal import NotFound, Refusal, Stale

_FIELDS = tuple(asdict(PageDraft()))


@campaign_view("GET", "POST")
def new(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        asked = {name: request.GET.get(name, "")[:80] for name in ("name", "kind", "readers")}
        return _form(request, viewer, PageDraft(**{k: v for k, v in asked.items() if v}))
    typed = _typed(request)
    try:
        receipt = execute_command(viewer.member, _order(request, "write_page", typed))
    except Refusal as refusal:
        return _refuse(request, viewer, refusal)
    if receipt.entry:
        page = answer_for(receipt.entry, receipt.member).get("page")
    else:
        page = note_named(viewer, " ".join(str(clean_text(typed["name"])).split()))
    return redirect_page(
        request, viewer.url("journal_page", str(page)) if page else viewer.url("journal")
    )


@campaign_view("GET", "POST")
def edit(request: HttpRequest, viewer: Viewer, page: str) -> HttpResponse:
    if request.method != "POST":
        return _form(request, viewer, page_draft(viewer, page), page=page)
    try:
        execute_command(
            viewer.member, _order(request, "edit_page", {**_typed(request), "page": page})
        )
    except NotFound as refusal:
        # Without scripts, the form comes back ready to save the text as a page of its own.
        return _refuse(request, viewer, refusal)
    except Refusal as refusal:
        return _refuse(request, viewer, refusal, page=page)
    return redirect_page(request, viewer.url("journal_page", page))


@campaign_view("POST")
def restore(request: HttpRequest, viewer: Viewer, page: str, number: str) -> HttpResponse:
    execute_command(
        viewer.member, _order(request, "restore_version", {"page": page, "number": number})
    )
    return redirect_page(request, viewer.url("journal_page", page))


def _typed(request: HttpRequest) -> dict[str, str]:
    return {name: request.POST[name] for name in _FIELDS if name in request.POST}


def _order(request: HttpRequest, command: str, args: dict[str, str]) -> dict[str, str]:
    key = {"key": request.POST["key"]} if request.POST.get("key") else {}
    return {**args, **key, "command": command}


def _refuse(request: HttpRequest, viewer: Viewer, refusal: Refusal, page: str = "") -> HttpResponse:
    now = page_draft(viewer, page) if page else PageDraft()
    mine = replace(now, **_typed(request))
    context: dict[str, object] = {"refusal": refusal}
    if isinstance(refusal, Stale):
        mine = replace(mine, version=refusal.version)
        context["theirs"] = list(_differences(now, mine))
    if from_htmx(request):
        return render(request, "journal/refusal.html", context, status=status_of(refusal))
    return _form(request, viewer, mine, page=page, more=context, status=status_of(refusal))


def _differences(
    theirs: PageDraft, mine: PageDraft
) -> Iterator[tuple[str, list[tuple[str, bool]]]]:
    """Their side of each field that differs, line by line, marking the lines that mine lacks."""
    labels = {
        "name": "Their name for it",
        "kind": "Their kind",
        "readers": "Who reads it now",
        "text": "Their text",
        "secret": "Their referee’s part",
    }
    for name, label in labels.items():
        lines, own = (getattr(side, name).strip().splitlines() for side in (theirs, mine))
        if lines != own:
            blocks = SequenceMatcher(None, lines, own).get_matching_blocks()
            shared = {at for block in blocks for at in range(block.a, block.a + block.size)}
            yield label, [(line, at not in shared) for at, line in enumerate(lines)]


def _form(
    request: HttpRequest,
    viewer: Viewer,
    draft: PageDraft,
    *,
    page: str = "",
    more: dict[str, object] | None = None,
    status: int = 200,
) -> HttpResponse:
    referee, note = viewer.referee, bool(page) and draft.readers == "me"
    readers = {"table": "The table", "referee": "Referees only", "me": "Only me"}
    if not referee:
        del readers["referee"]
    if page:
        del readers["me"]
    context = {
        "draft": draft,
        "page": page,
        "action": viewer.url("edit_page", page) if page else viewer.url("new_page"),
        "back": viewer.url("journal_page", page) if page else viewer.url("journal"),
        "kinds": () if note else Page.Kind.choices,
        "readers": readers if len(readers) > 1 and not note else {},
        "has_secret": referee and not note,
        **(more or {}),
    }
    return render_page(request, viewer, "journal/editor.html", context, status=status)
