"""The shop, the gold ledger, and who held what."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.live.destinations import PREPARE, TREASURE
from campaigns.live.views import render_page
from campaigns.treasure.panels import GoldLedgerPage, HoldersPage, ShopPage


@campaign_view("GET")
def shop_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not viewer.referee:
        return redirect(f"{viewer.url('pack')}#shop")
    return render_page(request, viewer, "treasure/shop.html", page=ShopPage(), at=PREPARE)


@campaign_view("GET")
def ledger_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = GoldLedgerPage(request.GET.get("purse", "")[:64], request.GET.get("past", "")[:64])
    return render_page(request, viewer, "treasure/ledger.html", page=page, at=TREASURE)


@campaign_view("GET")
def holders_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "treasure/holders.html", page=HoldersPage(), at=TREASURE)
