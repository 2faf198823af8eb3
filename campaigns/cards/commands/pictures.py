"""Converting an uploaded picture in a worker process, before the campaign is locked."""

from campaigns.engine.jobs import run_in_subprocess
from campaigns.engine.viewer import Viewer
from sheets.models import Picture
from sheets.pictures import check_picture_size, picture_from


def convert_picture(viewer: Viewer, upload: bytes) -> Picture:
    check_picture_size(len(upload))
    deck, account = viewer.state.campaign.deck_id, viewer.member.account_id
    return run_in_subprocess(picture_from, upload, deck, account=account, models=True)
