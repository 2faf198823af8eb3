"""The table, a character's sheet, the hall and the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.access import campaign_view
from campaigns.engine.selectors.characters import own_characters
from campaigns.engine.viewer import Viewer
from campaigns.live.selectors import game_name
from campaigns.live.views.pages import log_context, render_page
from campaigns.play.panels import SheetPage, TablePage
from campaigns.play.selectors import characters


@campaign_view("GET")
def resume(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Where this person plays from: the referee's screen, their sheet, or making a character."""
    if viewer.referee and not viewer.solo:
        return redirect(viewer.url("table"))
    own = own_characters(viewer)
    return redirect(viewer.url("sheet", own[0].id) if own else viewer.url("new_character"))


@campaign_view("GET")
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "play/table.html", log_context(viewer), page=TablePage())


@campaign_view("GET")
def new_character(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"creation": characters.creation_controls(viewer), "game": game_name(viewer)}
    return render_page(request, viewer, "play/new_character.html", context)


@campaign_view("GET")
def sheet(request: HttpRequest, viewer: Viewer, character: str) -> HttpResponse:
    name = characters.facts(viewer, character).name
    if moved_to := characters.brought_to(viewer, character):
        return redirect(moved_to)
    context = {**log_context(viewer, of=character), "name": name, "character": character}
    return render_page(request, viewer, "play/sheet.html", context, page=SheetPage(character))


@campaign_view("GET")
def hall(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(
        request, viewer, "play/hall.html", {"past": characters.past_characters(viewer)}
    )


@campaign_view("GET")
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.game
    context = {"game": game_name(viewer), "credit": game.credit, "chapters": game.chapters}
    return render_page(request, viewer, "play/rules.html", context)
