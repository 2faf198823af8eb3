"""The pages of a campaign."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.accounts import links
from campaigns.cards.panels import DeckPage
from campaigns.commands.people import not_the_founder
from campaigns.pages.access import at_table, origin
from campaigns.pages.live_page import live_page, log_context
from campaigns.play.panels import PeoplePage, SheetPage, TablePage
from campaigns.projection import characters
from campaigns.projection.menu import game_name
from campaigns.projection.sight import Sight
from rules.refusal import NotFound


@require_safe
@at_table
def resume(request: HttpRequest, sight: Sight) -> HttpResponse:
    """Where this person plays from: the referee's screen, their sheet, or making a character."""
    if sight.member.referee and not sight.state.campaign.solo:
        return redirect(sight.root)
    own = characters.own_characters(sight)
    return redirect(sight.sheet_url(own[0].id if own else "new"))


@require_safe
@at_table
def table(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "table/table.html", log_context(sight), page=TablePage())


@require_safe
@at_table
def new_character(request: HttpRequest, sight: Sight) -> HttpResponse:
    context = {"ways": characters.ways_to_create(sight), "game": game_name(sight)}
    return live_page(request, sight, "table/new_character.html", context)


@require_safe
@at_table
def sheet(request: HttpRequest, sight: Sight, character: str) -> HttpResponse:
    name = characters.facts(sight, character).name
    if moved_to := characters.brought_to(sight, character):
        return redirect(moved_to)
    context = {**log_context(sight, of=character), "name": name, "character": character}
    return live_page(request, sight, "table/sheet.html", context, page=SheetPage(character))


@require_safe
@at_table
def hall(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "table/hall.html", {"past": characters.past_characters(sight)})


@require_safe
@at_table
def cards(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "table/cards.html", page=DeckPage())


@require_safe
@at_table
def people(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "table/people.html", page=PeoplePage())


@require_POST
@at_table
def reissue(request: HttpRequest, sight: Sight, member: str) -> HttpResponse:
    sight.refuse_players()
    place = next((fellow for fellow in sight.fellows if fellow.id == member), None)
    if place is None:
        raise NotFound("That person is not at this table.")
    context = {
        "title": f"A way back in for {place.name}",
        "text": f"Whoever opens this first takes over {place.name}’s place and characters, "
        "at this table only. It works once, within a week.",
        "link": origin(request) + links.issue(member=not_the_founder(place)),
        "back": f"{sight.root}/people",
    }
    return render(request, "accounts/link.html", context)


@require_safe
@at_table
def rules(request: HttpRequest, sight: Sight) -> HttpResponse:
    game = sight.game
    context = {"game": game_name(sight), "credit": game.credit, "chapters": game.chapters}
    return live_page(request, sight, "table/rules.html", context)
