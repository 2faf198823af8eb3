"""The TV, its stream and its picture, which never ask who is signed in; and the page of links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from campaigns.accounts.access import at_table, explains_refusals
from campaigns.displays.panels import TvLinksPage, TvPage
from campaigns.displays.selectors import tv
from campaigns.engine.selectors.log import log_page
from campaigns.engine.viewer import Sight
from campaigns.live.panels import draw_entries, draw_panels
from campaigns.live.streams import AuthorisedStream
from campaigns.live.updates import Watch
from campaigns.live.views.pages import live_page
from campaigns.web.http import origin
from campaigns.web.routing import url_for
from rules.refusal import NotFound


@require_safe
@never_cache
@explains_refusals
def screen(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    sight, page = tv.tuned_to(campaign, key), _tv_page(request, campaign, key)
    context = {
        "tv": draw_panels(sight, page),
        "entries": draw_entries(sight, log_page(sight).entries),
        "campaign_name": sight.state.campaign.name,
        "address": page.path,
        "stream": sight.url("tv_stream", key),
        # Those that wait for whoever is signed in are not for the room.
        "messages": (),
    }
    return render(request, "displays/tv/screen.html", context)


@require_GET
@explains_refusals
def stream(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    tv.tuned_to(campaign, key)
    return AuthorisedStream(Watch(campaign, None, None, _tv_page(request, campaign, key)))


@require_safe
@never_cache
@explains_refusals
def picture(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    sight = tv.tuned_to(campaign, key)
    card = tv.last_shown(sight)
    if card is None or card.picture is None:
        raise NotFound("There is no such picture.")
    return HttpResponse(bytes(card.picture.webp), content_type="image/webp")


@require_safe
@at_table
def links(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.refuse_players("set up a TV")
    return live_page(request, sight, "displays/tv/links.html", page=TvLinksPage())


def _tv_page(request: HttpRequest, campaign: str, key: str) -> TvPage:
    return TvPage(key, path=url_for("tv", campaign, key), origin=origin(request))
