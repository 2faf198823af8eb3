"""The treasure page, the gold ledger, and who held what."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.accounts.access import at_table
from campaigns.engine.viewer import Sight
from campaigns.live.views.pages import live_page, log_context
from campaigns.treasure.panels import GoldLedgerPage, HoldersPage, TreasurePage


@require_safe
@at_table
def treasure_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "treasure/page.html", log_context(sight), page=TreasurePage())


@require_safe
@at_table
def ledger_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    page = GoldLedgerPage(request.GET.get("purse", "")[:64], request.GET.get("past", "")[:64])
    return live_page(request, sight, "treasure/ledger.html", page=page)


@require_safe
@at_table
def holders_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "treasure/holders.html", page=HoldersPage())
