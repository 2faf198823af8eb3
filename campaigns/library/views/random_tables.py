"""The list of tables, one table, and its editor."""

from dataclasses import asdict, fields, replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.execution import perform
from campaigns.engine.selectors.log import answer_for
from campaigns.engine.viewer import Sight
from campaigns.library import table_text
from campaigns.library.panels import RandomTablePage, RandomTablesPage
from campaigns.library.selectors import random_tables
from campaigns.library.selectors.random_tables import Typed
from campaigns.live.views.pages import live_page, log_context
from campaigns.web.http import status_of
from rules.random_tables.table import MAX_ROWS
from rules.refusal import Refusal, Stale
from sheets.ids import new_id

_SHOWN = 300
_MOST_WARNINGS = 12


@require_safe
@at_table
def tables(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.hide_from_players()
    context = log_context(sight) | {"takers": random_tables.takers(sight)}
    return live_page(
        request, sight, "library/random_tables/tables.html", context, page=RandomTablesPage()
    )


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def table(request: HttpRequest, sight: Sight, table: str) -> HttpResponse:
    """Posting to it removes the table."""
    found, refusal = random_tables.one_table(sight, table), None
    if request.method == "POST":
        try:
            perform(sight.member, {"command": "remove_table", "table": table})
        except Refusal as refused:
            refusal = refused
        else:
            return redirect(f"{sight.root}/tables")
    context = log_context(sight) | {
        "id": table,
        "table": random_tables.table_view(
            sight, found, MAX_ROWS if "all" in request.GET else _SHOWN
        ),
        "warnings": random_tables.warnings(sight, found)[:_MOST_WARNINGS],
        "roll": random_tables.roll_form(sight, table),
        "refusal": refusal,
    }
    status = status_of(refusal) if refusal else 200
    template = "library/random_tables/table.html"
    return live_page(request, sight, template, context, page=RandomTablePage(), status=status)


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def editor(request: HttpRequest, sight: Sight, table: str = "") -> HttpResponse:
    sight.hide_from_players()
    refusal = None
    if request.method != "POST":
        typed = random_tables.as_typed(random_tables.one_table(sight, table)) if table else Typed()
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
    return live_page(request, sight, "library/random_tables/editor.html", context, status=status)


@require_POST
@at_table
def preview(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.hide_from_players()
    return render(request, "library/random_tables/preview.html", _preview(sight, _posted(request)))


def _posted(request: HttpRequest) -> Typed:
    return Typed(*(request.POST.get(field.name, "") for field in fields(Typed)))


def _save(request: HttpRequest, sight: Sight, typed: Typed, table: str) -> str:
    order = asdict(typed) | {"command": "save_table", "key": request.POST.get("key") or new_id()}
    # What was typed outlives a table that somebody removed meanwhile.
    kept = table in random_tables.all_tables(sight)
    receipt = perform(sight.member, order | {"table": table if kept else None})
    return str(answer_for(receipt.entry, receipt.member)["table"]) if receipt.entry else table


def _preview(sight: Sight, typed: Typed) -> dict[str, object]:
    try:
        reading = table_text.read(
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
        *random_tables.missing_tables(sight, reading.things),
    ]
    views = [random_tables.table_view(sight, table, _SHOWN) for table in reading.things]
    return {"table": views[0] if views else None, "warnings": warnings[:_MOST_WARNINGS]}
