"""The keys in a TV's link.

They are derived from the invite, which cannot be worked out from a key. When the invite alone is
reset, the keys of the former one still show the table, but no longer show any invite.
"""

from base64 import b32encode

from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Campaign
from rules.refusal import NotFound

BAD_LINK = "This TV link does not work. The referee’s TV page has the current one."


def tv_key(campaign: Campaign, *, inviting: bool) -> str:
    """The plain link stays the same until the links are reset."""
    first = next(iter(campaign.former_invites), campaign.invite)
    return _key(campaign.invite if inviting else first, inviting=inviting)


def shows_invite(campaign: Campaign, key: str) -> bool:
    """Any key that is not the campaign's is refused."""
    for invite in () if campaign.solo else (campaign.invite, *campaign.former_invites):
        for inviting in (False, True):
            if constant_time_compare(key, _key(invite, inviting=inviting)):
                return inviting and invite == campaign.invite
    raise NotFound(BAD_LINK)


def _key(invite: str, *, inviting: bool) -> str:
    """Sixty bits: too many to guess, and few enough to type with a remote control."""
    digest = salted_hmac(f"tv/{inviting}", invite, algorithm="sha256").digest()
    return b32encode(digest).decode().lower()[:12]
