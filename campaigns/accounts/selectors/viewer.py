"""An account's viewer of a campaign. To anyone without a seat, the campaign does not exist."""

from campaigns.accounts.selectors.seats import FormerSeat, former_seats
from campaigns.engine.state import State, read_campaign
from campaigns.engine.viewer import Viewer
from campaigns.models import Account
from rules.refusal import NotFound


class NoSeat(NotFound):
    """Whoever has sat at a table knows of it, and is told why they are not let in."""

    def __init__(self, former: FormerSeat) -> None:
        super().__init__(former.why)
        self.former = former


def viewer_for(account: Account, campaign: str) -> Viewer:
    found = read_campaign(campaign) if campaign.isalnum() else None
    if found and not found.removed_at:
        state = State(found)
        if (member := state.member_of(account.id)) and not member.removed:
            return Viewer(state, member)
    if former := former_seats(account).get(campaign):
        raise NoSeat(former)
    raise NotFound("There is no such campaign, or you are not at its table.")
