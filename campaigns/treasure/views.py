"""The treasure page, the gold ledger, and who held what."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts.access import campaign_view
from campaigns.engine.viewer import Viewer
from campaigns.live.views.pages import log_context, render_page
from campaigns.treasure.panels import GoldLedgerPage, HoldersPage, TreasurePage


@require_safe
@campaign_view
def treasure_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(
        request, viewer, "treasure/page.html", log_context(viewer), page=TreasurePage()
    )


@require_safe
@campaign_view
def ledger_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = GoldLedgerPage(request.GET.get("purse", "")[:64], request.GET.get("past", "")[:64])
    return render_page(request, viewer, "treasure/ledger.html", page=page)


@require_safe
@campaign_view
def holders_page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "treasure/holders.html", page=HoldersPage())
