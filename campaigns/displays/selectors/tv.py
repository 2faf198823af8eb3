"""What the TV shows. Only `links` takes a member's viewer: the rest take the public one."""

from dataclasses import dataclass, replace

from django.urls import reverse

from campaigns.cards.selectors.cards import card_view
from campaigns.cards.selectors.last_seen import as_last_seen
from campaigns.displays.tv_keys import BAD_LINK, shows_invite, tv_key
from campaigns.engine.selectors.portraits import picture_id
from campaigns.engine.selectors.public import public_viewer
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.models import Campaign, Change
from campaigns.play.selectors import people, run
from campaigns.play.selectors.characters import TileView
from campaigns.play.selectors.run import FoeGroup
from campaigns.play.selectors.scene import Evening, board, evening
from campaigns.web.routing import url_for
from rules.controls import Form, primary, tap
from rules.refusal import NotFound
from rules.widgets import Board
from sheets.cards import CardView
from sheets.models import Card
from sheets.portraits import PortraitView


@dataclass(frozen=True)
class TvScene:
    evening: Evening
    board: Board | None
    characters: tuple[TileView, ...]
    foes: tuple[FoeGroup, ...]


@dataclass(frozen=True)
class TvLinks:
    origin: str
    plain: str
    inviting: str
    reset: Form


def tv_viewer(campaign: str, key: str) -> Viewer:
    """The public viewer, for whoever has a key of this campaign's TV."""
    found = Campaign.objects.filter(id=campaign, removed_at=None).first()
    if found is None:
        raise NotFound(BAD_LINK)
    shows_invite(found, key)
    return public_viewer(State(found))


def invite_link(viewer: Viewer, key: str, origin: str) -> str:
    campaign = viewer.state.campaign
    return origin + url_for("join", campaign.invite) if shows_invite(campaign, key) else ""


def scene(viewer: Viewer, key: str) -> TvScene:
    def on_tv(tile: TileView) -> TileView:
        if picture := picture_id(viewer, tile.id):
            url = viewer.url("tv_portrait", key, tile.id, v=picture)
            tile = replace(tile, portrait=PortraitView(url))
        return replace(tile, url="")

    def standing(group: FoeGroup) -> FoeGroup:
        tiles = (tile for tile in group.members if viewer.table.creatures[tile.id].in_play)
        return replace(group, members=tuple(map(on_tv, tiles)))

    foes = tuple(group for group in map(standing, run.foes(viewer)) if group.members)
    return TvScene(evening(viewer), board(viewer), tuple(map(on_tv, run.party(viewer))), foes)


def last_shown(viewer: Viewer) -> Card | None:
    """Cards are seldom put away, and a screen has room for one."""
    shown = {
        card.id: as_last_seen(viewer, card) for card in viewer.state.cards.in_play() if card.shown
    }
    if len(shown) > 1:
        showings = Change.objects.filter(row__in=shown, field="shown").order_by("-id")
        if latest := showings.values_list("row", flat=True).first():
            return shown[latest]
    return next(iter(shown.values()), None)


def card_on_show(viewer: Viewer, key: str) -> CardView | None:
    card = last_shown(viewer)
    if card is None:
        return None
    picture = viewer.url("tv_picture", key, v=card.picture_id) if card.picture_id else ""
    return replace(card_view(viewer, card, secrets=False), picture=picture)


def links(viewer: Viewer, origin: str) -> TvLinks:
    campaign, invite = viewer.state.campaign, people.invite(viewer)
    if invite is None:
        raise NotFound("There is no such page.")
    plain, inviting = (
        reverse("tv", args=[campaign.id, tv_key(campaign, inviting=inviting)])
        for inviting in (False, True)
    )
    hint = "Both TV links stop working, and so does the invite. Everyone who has joined stays."
    taps = (primary(tap("Make new links", "reset_invite")),)
    return TvLinks(origin, plain, inviting, Form("Reset the links", (), taps, hint=hint))
