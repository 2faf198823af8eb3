"""The treasure page, the gold ledger, and who held what."""

from django.http import HttpRequest, HttpResponse

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.live.views import log_context, render_page
from campaigns.treasure.panels import GoldLedgerPage, HoldersPage, TreasurePage


@campaign_view("GET")
def treasure_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = log_context(viewer)
    return render_page(request, viewer, "treasure/page.html", context, page=TreasurePage())


@campaign_view("GET")
def ledger_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = GoldLedgerPage(request.GET.get("purse", "")[:64], request.GET.get("past", "")[:64])
    return render_page(request, viewer, "treasure/ledger.html", page=page)


@campaign_view("GET")
def holders_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "treasure/holders.html", page=HoldersPage())
