"""The treasure page, the gold ledger, and who held what."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.live.panels import Page, Views
from campaigns.pages.access import at_table
from campaigns.pages.live_page import live, live_page, log_context
from campaigns.projection import frame, treasure
from campaigns.projection.customs import customs
from campaigns.projection.gold_ledger import gold_ledger
from campaigns.projection.holders import histories
from campaigns.projection.shop import shop
from campaigns.projection.sight import Sight


@live("treasure")
def _treasure(sight: Sight, page: Page) -> Views:
    return {
        "loot_pile": treasure.loot_pile(sight),
        "on_show": treasure.on_show(sight),
        "stash": treasure.stash(sight),
        "shop": shop(sight),
        "customs": tuple(filter(None, (treasure.fallen(sight), customs(sight)))),
        "composer": frame.note_form(sight),
    }


@live("gold_ledger")
def _gold_ledger(sight: Sight, page: Page) -> Views:
    chosen, _, past = page.of.partition("/")
    return {"gold_ledger": gold_ledger(sight, chosen, past)}


@live("holders")
def _holders(sight: Sight, page: Page) -> Views:
    return {"holders": histories(sight)}


@require_safe
@at_table
def treasure_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "treasure/page.html", log_context(sight), page="treasure")


@require_safe
@at_table
def ledger_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    of = "/".join(request.GET.get(part, "")[:64] for part in ("purse", "past"))
    return live_page(request, sight, "treasure/ledger.html", page="gold_ledger", of=of)


@require_safe
@at_table
def holders_page(request: HttpRequest, sight: Sight) -> HttpResponse:
    return live_page(request, sight, "treasure/holders.html", page="holders")
