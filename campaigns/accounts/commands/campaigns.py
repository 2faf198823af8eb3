"""Opening a campaign."""

from django.db import transaction

from campaigns.accounts import sign_up_policy, throttle
from campaigns.engine.listeners import CAMPAIGN_OPENED
from campaigns.models import Account, Campaign, Member
from rules.clock import FIRST_MORNING
from rules.games import all_games
from rules.refusal import Refusal
from rules.words import listed
from sheets.models import Deck


@transaction.atomic
def open_campaign(account: Account, *, name: str, game: str, solo: bool = False) -> Member:
    if game not in all_games():
        raise Refusal(f"Game must be {listed(all_games(), 'or')}.", field="game")
    if not solo:
        sign_up_policy.refuse_unless_referee(account)
    throttle.NEW_CAMPAIGNS.count(account.id)
    rules = all_games()[game]
    campaign = Campaign.objects.create(
        name=name,
        game=game,
        solo=solo,
        clock=FIRST_MORNING,
        deck=Deck.objects.create(),
        options=rules.options.dump(rules.options.type()),
        scene=rules.scene.dump(rules.scene.type()),
    )
    for listener in CAMPAIGN_OPENED:
        listener(campaign)
    return Member.objects.create(
        campaign=campaign, account=account, name=account.name, referee=True, founder=True
    )


def empty_solo(account: Account, game: str) -> Member:
    """A solo campaign to make a character in. One that was opened and left empty is used again."""
    empty = Campaign.objects.filter(solo=True, game=game, revision=0, seats=None, removed_at=None)
    found = account.memberships.filter(campaign__in=empty).first()
    return found or open_campaign(account, name="On your own", game=game, solo=True)
