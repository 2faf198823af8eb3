"""The table, a character's sheet, the hall and the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.selectors.characters import own_characters
from campaigns.engine.viewer import Sight
from campaigns.live.selectors import game_name
from campaigns.live.views.pages import live_page, log_context
from campaigns.play.panels import SheetPage, TablePage
from campaigns.play.selectors import characters


@require_safe
@at_table
def resume(request: HttpRequest, sight: Sight) -> HttpResponse:
    """Where this person plays from: the referee's screen, their sheet, or making a character."""
    if sight.member.referee and not sight.state.campaign.solo:
        return redirect(sight.root)
    own = own_characters(sight)
    return redirect(sight.sheet_url(own[0].id if own else "new"))


@require_safe
@at_table
def table(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "play/table.html", log_context(sight), page=TablePage())


@require_safe
@at_table
def new_character(request: HttpRequest, sight: Sight) -> HttpResponse:
    context = {"ways": characters.ways_to_create(sight), "game": game_name(sight)}
    return live_page(request, sight, "play/new_character.html", context)


@require_safe
@at_table
def sheet(request: HttpRequest, sight: Sight, character: str) -> HttpResponse:
    name = characters.facts(sight, character).name
    if moved_to := characters.brought_to(sight, character):
        return redirect(moved_to)
    context = {**log_context(sight, of=character), "name": name, "character": character}
    return live_page(request, sight, "play/sheet.html", context, page=SheetPage(character))


@require_safe
@at_table
def hall(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "play/hall.html", {"past": characters.past_characters(sight)})


@require_safe
@at_table
def rules(request: HttpRequest, sight: Sight) -> HttpResponse:
    game = sight.game
    context = {"game": game_name(sight), "credit": game.credit, "chapters": game.chapters}
    return live_page(request, sight, "play/rules.html", context)
