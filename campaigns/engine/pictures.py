"""Making a campaign's pictures: from an upload, or from another campaign's."""

from campaigns.engine.command import CommandContext
from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.viewer import Viewer
from sheets.models import Picture
from sheets.pictures import check_picture_size, picture_from


def convert_picture(viewer: Viewer, upload: bytes, *, as_portrait: bool = False) -> Picture:
    """In a worker process, and before the campaign is locked."""
    check_picture_size(len(upload))
    deck, account = viewer.state.campaign.deck_id, viewer.member.account_id
    return run_in_subprocess(picture_from, upload, deck, as_portrait, account=account, models=True)


def convert_portrait(viewer: Viewer, upload: bytes | None) -> Picture | None:
    """No upload takes a portrait off."""
    return None if upload is None else convert_picture(viewer, upload, as_portrait=True)


def in_this_deck(ctx: CommandContext, picture: Picture) -> Picture:
    """Itself, or a copy if it is another campaign's."""
    deck = ctx.state.campaign.deck_id
    if picture.deck_id == deck:
        return picture
    copy = Picture(deck_id=deck, webp=picture.webp, width=picture.width, height=picture.height)
    return ctx.ledger.add(copy)
