"""The list of tables, one table, and its editor."""

from dataclasses import asdict, fields, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.gate.gate import perform
from campaigns.library.panels import RandomTablePage, RandomTablesPage
from campaigns.pages.access import at_table, status_of
from campaigns.pages.live_page import live_page, log_context
from campaigns.projection import random_tables as projection
from campaigns.projection.log import answer_for
from campaigns.projection.random_tables import Typed
from campaigns.projection.sight import Sight
from campaigns.random_tables import typed as typing
from rules.random_tables.table import MAX_ROWS
from rules.refusal import Refusal, Stale
from sheets.ids import new_id

_SHOWN = 300
_MOST_WARNINGS = 12


@require_safe
@at_table
def tables(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.hide_from_players()
    context = log_context(sight) | {"takers": projection.takers(sight)}
    return live_page(request, sight, "random_tables/tables.html", context, page=RandomTablesPage())


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def table(request: HttpRequest, sight: Sight, table: str) -> HttpResponse:
    """Posting to it removes the table."""
    found, refusal = projection.one_table(sight, table), None
    if request.method == "POST":
        try:
            perform(sight.member, {"command": "remove_table", "table": table})
        except Refusal as refused:
            refusal = refused
        else:
            return redirect(f"{sight.root}/tables")
    context = log_context(sight) | {
        "id": table,
        "table": projection.table_view(sight, found, MAX_ROWS if "all" in request.GET else _SHOWN),
        "warnings": projection.warnings(sight, found)[:_MOST_WARNINGS],
        "roll": projection.roll_form(sight, table),
        "refusal": refusal,
    }
    status = status_of(refusal) if refusal else 200
    template = "random_tables/table.html"
    return live_page(request, sight, template, context, page=RandomTablePage(), status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def editor(request: HttpRequest, sight: Sight, table: str = "") -> HttpResponse:
    sight.hide_from_players()
    refusal = None
    if request.method != "POST":
        typed = projection.as_typed(projection.one_table(sight, table)) if table else Typed()
    else:
        typed = _posted(request)
        if "look" not in request.POST:
            try:
                return redirect(f"{sight.root}/tables/{_save(request, sight, typed, table)}")
            except Refusal as refused:
                refusal = refused
    if isinstance(refusal, Stale):
        typed = replace(typed, version=refusal.version)
    context = _preview(sight, typed) | {
        "id": table,
        "typed": typed,
        "refusal": refusal,
        "key": new_id(),
    }
    status = status_of(refusal) if refusal else 200
    return live_page(request, sight, "random_tables/editor.html", context, status=status)


@require_POST
@at_table
def preview(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.hide_from_players()
    return render(request, "random_tables/preview.html", _preview(sight, _posted(request)))


def _posted(request: HttpRequest) -> Typed:
    return Typed(*(request.POST.get(field.name, "") for field in fields(Typed)))


def _save(request: HttpRequest, sight: Sight, typed: Typed, table: str) -> str:
    order = asdict(typed) | {"command": "save_table", "key": request.POST.get("key") or new_id()}
    # What was typed outlives a table that somebody removed meanwhile.
    kept = table in projection.all_tables(sight)
    receipt = perform(sight.member, order | {"table": table if kept else None})
    return str(answer_for(receipt.entry, receipt.member)["table"]) if receipt.entry else table


def _preview(sight: Sight, typed: Typed) -> dict[str, object]:
    try:
        reading = typing.read(
            name="",
            lines=typed.lines,
            dice=typed.dice.strip(),
            notes="",
            account=sight.member.account_id,
        )
    except Refusal as refusal:
        return {"warnings": [refusal.sentence]}
    warnings = [
        *map(str, reading.sorted_problems),
        *projection.missing_tables(sight, reading.things),
    ]
    views = [projection.table_view(sight, table, _SHOWN) for table in reading.things]
    return {"table": views[0] if views else None, "warnings": warnings[:_MOST_WARNINGS]}
