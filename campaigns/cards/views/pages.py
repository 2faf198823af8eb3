"""A card's own page and picture, the deck searched, and the starter pack."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.accounts.access import at_table
from campaigns.cards.panels import CardPage, DeckPage, StarterPackPage
from campaigns.cards.selectors import details
from campaigns.cards.selectors.cards import card_view, hand, may_see
from campaigns.cards.selectors.last_seen import as_remembered
from campaigns.engine.execution import perform
from campaigns.engine.viewer import Sight
from campaigns.live.fragments import Scope
from campaigns.live.views.pages import live_page
from campaigns.web.http import from_htmx
from rules.refusal import NotFound, Refusal
from sheets.pictures import check_picture_size


@require_safe
@at_table
def card_page(request: HttpRequest, sight: Sight, card: str) -> HttpResponse:
    view = card_view(sight, details.find_card(sight, card), secrets=False)
    context = {"name": view.name, "card": card, "referee": sight.member.referee}
    page = CardPage(card, request.GET.get("as", "attuned")[:20])
    return live_page(request, sight, "cards/card.html", context, page=page)


@require_safe
@at_table
def find(request: HttpRequest, sight: Sight) -> HttpResponse:
    if from_htmx(request):
        return _at_hand(request, sight)
    number, query = request.GET.get("page", "")[:5], request.GET.get("q", "")
    page = DeckPage(query[:80], int(number) if number.isdecimal() else 0)
    return live_page(request, sight, "cards/deck.html", page=page)


def _at_hand(request: HttpRequest, sight: Sight) -> HttpResponse:
    """What the search on the referee's screen finds, to stand in for the top of the deck."""
    sight.refuse_players()
    query = request.GET.get("q", "")[:80]
    context = {"view": hand(sight, query), "query": query, "scope": Scope(sight.root, "found")}
    return render(request, "cards/at_hand.html", context)


@require_safe
@at_table
def starter(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.refuse_players()
    return live_page(request, sight, "cards/starter.html", page=StarterPackPage())


@require_http_methods(["GET", "HEAD", "POST"])
@at_table
def picture(request: HttpRequest, sight: Sight, card: str) -> HttpResponse:
    if request.method == "POST":
        return _change_picture(request, sight, card)
    found = sight.state.cards.get(card)
    shown = as_remembered(sight, found).picture if found and may_see(sight, found) else None
    if shown is None:
        raise NotFound("There is no such picture.")
    return HttpResponse(bytes(shown.webp), content_type="image/webp")


def _change_picture(request: HttpRequest, sight: Sight, card: str) -> HttpResponse:
    sight.refuse_players()
    order: dict[str, object] = {"command": "set_card_picture", "card": card}
    if "remove" not in request.POST:
        upload = request.FILES.get("picture")
        if upload is None:
            raise Refusal("Choose a picture first.")
        check_picture_size(upload.size or 0)
        order["picture"] = b64encode(upload.read())
    perform(sight.member, order)
    if from_htmx(request):
        return HttpResponse(status=204)
    return redirect(f"{sight.root}/cards/{card}")


@require_safe
@at_table
def deck_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "cards/deck.html", page=DeckPage())
