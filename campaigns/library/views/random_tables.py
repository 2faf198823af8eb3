"""The pages of random tables: the list, one table, and its editor."""

from dataclasses import asdict, fields, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.accounts.access import campaign_view
from campaigns.engine.execution import execute_command
from campaigns.engine.selectors.log import answer_for
from campaigns.engine.viewer import Viewer
from campaigns.library.panels import RandomTablePage, RandomTablesPage
from campaigns.library.random_tables import parse_editor_text
from campaigns.library.selectors import random_tables
from campaigns.library.selectors.random_tables import TableDraft
from campaigns.live.destinations import PREPARE
from campaigns.live.views import log_context, render_page
from campaigns.web.http import status_of
from rules.random_tables.table import MAX_ROWS
from rules.refusal import Refusal, Stale
from sheets.ids import new_id

_MAX_SHOWN = 300
_MAX_WARNINGS = 12


@campaign_view("GET")
def tables(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.hide_from_players()
    context = log_context(viewer) | {"takers": random_tables.takers(viewer)}
    template = "library/random_tables/tables.html"
    return render_page(request, viewer, template, context, page=RandomTablesPage(), at=PREPARE)


@campaign_view("GET", "POST")
def table(request: HttpRequest, viewer: Viewer, table: str) -> HttpResponse:
    """Posting to it removes the table."""
    found, refusal = random_tables.one_table(viewer, table), None
    if request.method == "POST":
        try:
            execute_command(viewer.member, {"command": "remove_table", "table": table})
        except Refusal as refused:
            refusal = refused
        else:
            return redirect(viewer.url("random_tables"))
    most = MAX_ROWS if "all" in request.GET else _MAX_SHOWN
    context = log_context(viewer) | {
        "id": table,
        "table": random_tables.table_view(viewer, found, most),
        "warnings": random_tables.warnings(viewer, found)[:_MAX_WARNINGS],
        "takers": random_tables.takers(viewer),
        "taps": random_tables.roll_taps(table),
        "refusal": refusal,
    }
    status = status_of(refusal) if refusal else 200
    template = "library/random_tables/table.html"
    return render_page(
        request, viewer, template, context, page=RandomTablePage(), at=PREPARE, status=status
    )


@campaign_view("GET", "POST")
def editor(request: HttpRequest, viewer: Viewer, table: str = "") -> HttpResponse:
    viewer.hide_from_players()
    refusal = None
    if request.method != "POST":
        typed = random_tables.table_draft(viewer, table) if table else TableDraft()
    else:
        typed = _posted(request)
        if "look" not in request.POST:
            try:
                return redirect(viewer.url("random_table", _save(request, viewer, typed, table)))
            except Refusal as refused:
                refusal = refused
    if isinstance(refusal, Stale):
        typed = replace(typed, version=refusal.version)
    context = {"id": table, "typed": typed, "refusal": refusal, "key": new_id()}
    context |= _preview(viewer, typed)
    status = status_of(refusal) if refusal else 200
    return render_page(
        request, viewer, "library/random_tables/editor.html", context, at=PREPARE, status=status
    )


@campaign_view("POST")
def preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.hide_from_players()
    return render(request, "library/random_tables/preview.html", _preview(viewer, _posted(request)))


def _posted(request: HttpRequest) -> TableDraft:
    return TableDraft(*(request.POST.get(field.name, "") for field in fields(TableDraft)))


def _save(request: HttpRequest, viewer: Viewer, typed: TableDraft, table: str) -> str:
    command = asdict(typed) | {"command": "save_table", "key": request.POST.get("key") or new_id()}
    # What was typed outlives a table that somebody removed meanwhile.
    exists = table in random_tables.all_tables(viewer)
    receipt = execute_command(viewer.member, command | {"table": table if exists else None})
    return str(answer_for(receipt.entry, receipt.member)["table"]) if receipt.entry else table


def _preview(viewer: Viewer, typed: TableDraft) -> dict[str, object]:
    account = viewer.member.account_id
    try:
        parsed = parse_editor_text(typed.lines, dice=typed.dice.strip(), account=account)
    except Refusal as refusal:
        return {"warnings": [refusal.sentence]}
    warnings = [str(problem) for problem in parsed.sorted_problems]
    warnings += random_tables.missing_tables(viewer, parsed.things)
    views = [random_tables.table_view(viewer, table, _MAX_SHOWN) for table in parsed.things]
    return {"table": views[0] if views else None, "warnings": warnings[:_MAX_WARNINGS]}
