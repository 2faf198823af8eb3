"""An account's viewer of a campaign. To anyone without a seat, the campaign does not exist."""

from campaigns.accounts.selectors.seats import FormerSeat, former_seats
from campaigns.engine.db.prepared import Prepared
from campaigns.engine.state import State
from campaigns.engine.viewer import Viewer
from campaigns.models import Account, Member
from rules.refusal import NotFound


class NoSeat(NotFound):
    """Whoever has sat at a table knows of it, and is told why they are not let in."""

    def __init__(self, former: FormerSeat) -> None:
        super().__init__(former.why)
        self.former = former


_MEMBER = Prepared(
    lambda account, campaign: Member.objects.filter(
        account=account, campaign=campaign, removed=False, campaign__removed_at=None
    ),
    along=["campaign"],
)


def viewer_for(account: Account, campaign: str) -> Viewer:
    member = _MEMBER.first(account.id, campaign) if campaign.isalnum() else None
    if member is None:
        if former := former_seats(account).get(campaign):
            raise NoSeat(former)
        raise NotFound("There is no such campaign, or you are not at its table.")
    return Viewer(State(member.campaign), member)
