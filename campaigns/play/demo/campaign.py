"""The sample campaign. It is played through the gate, so it is only ever what play could make."""

from django.db import transaction

from campaigns.accounts.commands.membership import open_campaign
from campaigns.accounts.users import DEMO, make_guest
from campaigns.models import Account, Member
from campaigns.play.demo import belfry


@transaction.atomic
def demo_members() -> dict[str, Member]:
    """The sample campaign's referee and one of its players. It is made only once."""
    made = Member.objects.filter(account__handle=DEMO, founder=True, campaign__removed_at=None)
    referee = made.order_by("created_at").first()
    if referee is None:
        account = Account.objects.filter(handle=DEMO).first() or make_guest("Referee")
        account.handle, account.may_referee = DEMO, True
        account.save()
        referee = open_campaign(account, name=belfry.NAME, game=belfry.GAME)
        belfry.play(referee)
    players = referee.campaign.members.filter(referee=False, removed=False).order_by("created_at")
    return dict(zip(("Referee", "Player"), (referee, *players), strict=False))
