"""The TV, its stream and its picture, which never ask who is signed in; and the page of links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from campaigns.accounts.access import campaign_view, renders_refusals
from campaigns.displays.panels import TvLinksPage, TvPage
from campaigns.displays.selectors import tv
from campaigns.engine.selectors.log import log_page
from campaigns.engine.viewer import Viewer
from campaigns.live.panels import render_entries, render_panels
from campaigns.live.updates import AuthorisedStream, Subscription
from campaigns.live.views import render_page
from campaigns.web.http import origin
from campaigns.web.routing import url_for
from rules.refusal import NotFound


@require_safe
@never_cache
@renders_refusals
def screen(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    viewer, page = tv.tv_viewer(campaign, key), _tv_page(request, campaign, key)
    context = {
        "tv": render_panels(viewer, page),
        "entries": render_entries(viewer, log_page(viewer).entries),
        "campaign_name": viewer.campaign_name,
        "address": page.path,
        "stream": viewer.url("tv_stream", key),
        # Those that wait for whoever is signed in are not for the room.
        "messages": (),
    }
    return render(request, "displays/tv/screen.html", context)


@require_GET
@renders_refusals
def stream(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    tv.tv_viewer(campaign, key)
    return AuthorisedStream(Subscription(campaign, None, None, _tv_page(request, campaign, key)))


@require_safe
@never_cache
@renders_refusals
def picture(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    viewer = tv.tv_viewer(campaign, key)
    card = tv.last_shown(viewer)
    if card is None or card.picture is None:
        raise NotFound("There is no such picture.")
    return HttpResponse(bytes(card.picture.webp), content_type="image/webp")


@campaign_view("GET")
def links(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer.refuse_players("set up a TV")
    return render_page(request, viewer, "displays/tv/links.html", page=TvLinksPage())


def _tv_page(request: HttpRequest, campaign: str, key: str) -> TvPage:
    return TvPage(key, path=url_for("tv", campaign, key), origin=origin(request))
