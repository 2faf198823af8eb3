"""Looking up an invite, for the page and the API alike."""

from django.http import HttpRequest

from campaigns.accounts import throttle
from campaigns.models import Campaign
from rules.refusal import NotFound


def campaign_for(request: HttpRequest, invite: str) -> Campaign:
    """Takes the code, or the whole link."""
    attempt = throttle.INVITES_AND_LINKS.count(throttle.address(request))
    campaign = invited_to(invite.strip().rstrip("/").rpartition("/")[2])
    if campaign is None:
        raise NotFound(BAD_INVITE, field="invite")
    attempt.delete()
    return campaign


BAD_INVITE = "This invite does not work. Ask the referee for the current one."


def invited_to(invite: str) -> Campaign | None:
    well_formed = invite.isascii() and invite.isalnum()
    inviting = Campaign.objects.filter(solo=False, removed_at=None)
    return inviting.filter(invite=invite).first() if well_formed else None
