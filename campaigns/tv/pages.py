"""The TV, its stream and its picture, which never ask who is signed in; and the page of links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from campaigns.live.panels import Page, Views, draw_entries, draw_panels
from campaigns.live.streams import AuthorisedStream
from campaigns.live.updates import Watch
from campaigns.models import Campaign
from campaigns.pages.access import at_table, explains_refusals, origin
from campaigns.pages.live_page import live, live_page
from campaigns.projection import tv
from campaigns.projection.log import log_page
from campaigns.projection.onlooker import onlooking
from campaigns.projection.sight import Sight
from campaigns.state import State
from campaigns.tv.keys import BAD_LINK, shows_invite
from rules.refusal import NotFound


@live("tv")
def _tv_panels(sight: Sight, page: Page) -> Views:
    campaign = sight.state.campaign
    inviting = shows_invite(campaign, page.of)
    return {
        "tv_scene": tv.scene(sight),
        "tv_card": tv.card_on_show(sight, page.path),
        "tv_invite": page.origin + reverse("join", args=[campaign.invite]) if inviting else "",
    }


def _tuned_to(request: HttpRequest, campaign: str, key: str) -> tuple[Sight, Page]:
    found = Campaign.objects.filter(id=campaign, removed_at=None).first()
    if found is None:
        raise NotFound(BAD_LINK)
    shows_invite(found, key)
    page = Page("tv", key, reverse("tv", args=[campaign, key]), origin(request))
    return onlooking(State(found)), page


@require_safe
@never_cache
@explains_refusals
def screen(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    sight, page = _tuned_to(request, campaign, key)
    context = {
        "tv": draw_panels(sight, page),
        "entries": draw_entries(sight, log_page(sight).entries),
        "campaign_name": sight.state.campaign.name,
        "address": page.path,
        # Those that wait for whoever is signed in are not for the room.
        "messages": (),
    }
    return render(request, "tv/screen.html", context)


@require_GET
@explains_refusals
def stream(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    _, page = _tuned_to(request, campaign, key)
    return AuthorisedStream(Watch(campaign, None, None, page))


@require_safe
@never_cache
@explains_refusals
def picture(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    sight, _ = _tuned_to(request, campaign, key)
    card = tv.last_shown(sight)
    if card is None or card.picture is None:
        raise NotFound("There is no such picture.")
    return HttpResponse(bytes(card.picture.webp), content_type="image/webp")


@live("tv_links")
def _link_panels(sight: Sight, page: Page) -> Views:
    return {"tv_links": tv.links(sight, page.origin)}


@require_safe
@at_table
def links(request: HttpRequest, sight: Sight) -> HttpResponse:
    sight.refuse_players("set up a TV")
    return live_page(request, sight, "tv/links.html", page="tv_links")
