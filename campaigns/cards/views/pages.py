"""A card's own page and picture, the deck searched, and the starter pack."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.accounts.access import campaign_view
from campaigns.cards.panels import CardPage, DeckPage, StarterPackPage
from campaigns.cards.selectors import details
from campaigns.cards.selectors.cards import card_view, hand
from campaigns.cards.selectors.details import picture_file
from campaigns.engine.execution import execute_command
from campaigns.engine.viewer import Viewer
from campaigns.live.fragments import Scope
from campaigns.live.views import render_page
from campaigns.web.http import from_htmx
from rules.refusal import Refusal
from sheets.pictures import check_picture_size


@campaign_view("GET")
def card_page(request: HttpRequest, viewer: Viewer, card: str) -> HttpResponse:
    view = card_view(viewer, details.find_card(viewer, card), secrets=False)
    context = {"name": view.name, "card": card, "referee": viewer.referee}
    page = CardPage(card, request.GET.get("as", "attuned")[:20])
    return render_page(request, viewer, "cards/card.html", context, page=page)


@campaign_view("GET")
def find(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if from_htmx(request):
        return _at_hand(request, viewer)
    number, query = request.GET.get("page", "")[:5], request.GET.get("q", "")
    page = DeckPage(query[:80], int(number) if number.isdecimal() else 0)
    return render_page(request, viewer, "cards/deck.html", page=page)


def _at_hand(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """What the search on the referee's screen finds, to stand in for the top of the deck."""
    viewer.refuse_players()
    query = request.GET.get("q", "")[:80]
    context = {
        "view": hand(viewer, query),
        "query": query,
        "scope": Scope(viewer.campaign_id, "found"),
    }
    return render(request, "cards/at_hand.html", context)


@campaign_view("GET")
def starter(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.refuse_players()
    return render_page(request, viewer, "cards/starter.html", page=StarterPackPage())


@campaign_view("GET", "POST")
def picture(request: HttpRequest, viewer: Viewer, card: str) -> HttpResponse:
    if request.method == "POST":
        return _change_picture(request, viewer, card)
    return HttpResponse(picture_file(viewer, card), content_type="image/webp")


def _change_picture(request: HttpRequest, viewer: Viewer, card: str) -> HttpResponse:
    viewer.refuse_players()
    order: dict[str, object] = {"command": "set_card_picture", "card": card}
    if "remove" not in request.POST:
        upload = request.FILES.get("picture")
        if upload is None:
            raise Refusal("Choose a picture first.")
        check_picture_size(upload.size or 0)
        order["picture"] = b64encode(upload.read())
    execute_command(viewer.member, order)
    if from_htmx(request):
        return HttpResponse(status=204)
    return redirect(viewer.url("card", card))


@campaign_view("GET")
def deck_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "cards/deck.html", page=DeckPage())
