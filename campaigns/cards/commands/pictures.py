"""Converting an uploaded picture in a worker process, before the campaign is locked."""

from campaigns.engine.jobs import run_aside
from campaigns.engine.viewer import Sight
from sheets.models import Picture
from sheets.pictures import check_picture_size, picture_from


def convert_picture(sight: Sight, upload: bytes) -> Picture:
    check_picture_size(len(upload))
    deck, account = sight.state.campaign.deck_id, sight.member.account_id
    return run_aside(picture_from, upload, deck, account=account, models=True)
