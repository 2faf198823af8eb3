"""Converting an uploaded picture in a worker process, before the campaign is locked."""

from campaigns.background import run_aside
from campaigns.projection.sight import Sight
from sheets.models import Picture
from sheets.pictures import picture_from, refuse_if_too_large


def convert_picture(sight: Sight, upload: bytes) -> Picture:
    refuse_if_too_large(len(upload))
    deck, account = sight.state.campaign.deck_id, sight.member.account_id
    return run_aside(picture_from, upload, deck, account=account, models=True)
