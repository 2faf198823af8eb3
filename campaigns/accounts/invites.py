"""Looking up an invite, for the page and the API alike."""

from django.http import HttpRequest

from campaigns.accounts import throttle
from campaigns.models import Campaign
from campaigns.opening import BAD_INVITE, invited_to
from rules.refusal import NotFound


def campaign_for(request: HttpRequest, invite: str) -> Campaign:
    """Takes the code, or the whole link."""
    attempt = throttle.INVITES_AND_LINKS.count(throttle.address(request))
    campaign = invited_to(invite.strip().rstrip("/").rpartition("/")[2])
    if campaign is None:
        raise NotFound(BAD_INVITE, field="invite")
    attempt.delete()
    return campaign
